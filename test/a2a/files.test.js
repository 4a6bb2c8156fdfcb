import { expect, test } from 'vitest';
import { startRelay } from '../support/relay.js';
import { fakeGithubToken } from '../support/secrets.js';
import { startTarget } from '../support/target.js';
import { connect, post, reply, sendMessage, stateOf, VERSIONS } from './support/client.js';

const LOOPBACK_ALLOWED = { settings: { outbound: { allow_private: ['127.0.0.1'] } } };

const file = (filename, text) => ({ filename, raw: Buffer.from(text).toString('base64') });

test.each(VERSIONS)(
  'in %s files arrive by bytes and by URL, and the answer links to its own',
  async (version) => {
    const relay = await startRelay(LOOPBACK_ALLOWED);
    const target = await startTarget({ status: 200, body: 'a,b\n1,2\n' });
    const grok = await connect(relay, { version });
    const parts = [
      { text: 'Compare these.' },
      file('บันทึก.txt', 'สวัสดี'),
      { url: target.url, filename: 'table.csv' },
      { data: { limit: 3 } },
    ];
    const task = await grok.send({ messageId: 'm-1', parts });

    const read = (more) => relay.as('grok').readLetter({ id: task.id, ...more });
    const { body, attachments } = await read();
    expect(body).toBe('Compare these.\n\n{"limit":3}');
    const texts = await Promise.all(
      attachments.map(async ({ name }) => [name, (await read({ attachment: name })).text]),
    );
    expect(texts).toEqual([
      ['บันทึก.txt', 'สวัสดี'],
      ['table.csv', 'a,b\n1,2\n'],
    ]);

    await reply(relay, task, 'Attached.', { attachments: [{ name: 'result.txt', text: 'They differ.' }] });
    const [, result] = (await grok.send({ messageId: 'm-1', parts })).artifacts[0].parts;
    expect(result).toMatchObject({ filename: 'result.txt', mediaType: 'text/plain' });
    expect(await (await fetch(result.url)).text()).toBe('They differ.');
    expect(target.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  },
);

test('a message may be a file alone, without a name, and larger than a request to a tool', async () => {
  const relay = await startRelay();
  const text = 'Nothing but words.\n'.repeat(100_000);
  const task = await (await connect(relay)).send({ parts: [file('', text)] });
  expect(await relay.as('grok').readLetter({ id: task.id })).toMatchObject({
    body: 'See the attachments.',
    attachments: [{ name: 'file-1', size: text.length }],
  });
});

test('a file that the gate refuses rejects the task, and nothing of the message is kept', async () => {
  const relay = await startRelay(LOOPBACK_ALLOWED);
  const secret = fakeGithubToken();
  const target = await startTarget({ status: 200, body: secret });
  const grok = await connect(relay);
  const refused = [[file('a.txt', secret)], [{ url: target.url }], Array(11).fill({ url: target.url })];
  const outcomes = [];
  for (const files of refused) {
    const task = await grok.ask({ parts: [{ text: 'Quokka.' }, file('clean.txt', 'Quokka.'), ...files] });
    outcomes.push([stateOf(task), task.status.message.parts[1].data.error.code]);
  }
  expect(outcomes).toEqual([
    ['REJECTED', 'leak_detected'],
    ['REJECTED', 'leak_detected'],
    ['REJECTED', 'too_large'],
  ]);
  expect(target.requests).toHaveLength(1);
  expect(await relay.everythingKept()).not.toMatch(new RegExp(`Quokka|${secret}`));
});

test('a URL that is not public is not fetched', async () => {
  const relay = await startRelay();
  const target = await startTarget();
  const { error } = await post(relay, sendMessage({ parts: [{ url: target.url }] }));
  expect([error.message, target.requests]).toEqual([expect.stringContaining('allow_private'), []]);
});

test("a guest cannot have a file fetched from the owner's own network, by A2A or by send_letter", async () => {
  const relay = await startRelay(LOOPBACK_ALLOWED);
  await relay.addAgent('ann', { guest: true, talks_to: ['grok'] });
  const target = await startTarget({ status: 200, body: 'The family calendar' });
  const { error } = await post(relay, sendMessage({ parts: [{ url: target.url }] }), { from: 'ann' });
  expect(error.message).toContain('public HTTPS');
  const letter = { to: 'grok', body: 'Look', file: { download_url: target.url, file_id: 'file-1' } };
  await expect(relay.as('ann').sendLetter(letter)).rejects.toThrow('public HTTPS');
  expect(target.requests).toEqual([]);
  expect((await relay.as('muse').sendLetter(letter)).attachments).toHaveLength(1);
});

test('a retry with another file or URL is not the same message', async () => {
  const relay = await startRelay(LOOPBACK_ALLOWED);
  const { url } = await startTarget({ status: 200, body: 'Fetched.' });
  const grok = await connect(relay);
  for (const [messageId, first, second] of [
    ['m-1', file('a.txt', 'One.'), file('a.txt', 'Two.')],
    ['m-2', { url }, { url: `${url}/2` }],
  ]) {
    await grok.send({ messageId, parts: [first] });
    await expect(grok.send({ messageId, parts: [second] })).rejects.toThrow('a different message');
  }
});

test('a file for a full box is never written, and a retry that overlaps its first try is not refused', async () => {
  const relay = await startRelay({ settings: { gate: { max_unread_mb: 0.001 } } });
  const grok = await connect(relay);
  const message = { messageId: 'm-1', parts: [file('a.txt', 'word '.repeat(120))] };
  const tries = await Promise.all([1, 2, 3].map(() => grok.send(message)));
  const [{ id }] = await relay.rows('letters');
  expect(tries.map((task) => task.id)).toEqual([id, id, id]);
  expect(await relay.alerts('box.full')).toEqual([]);

  const refused = grok.send({ parts: [file('b.txt', 'The quince crop is late. '.repeat(30))] });
  await expect(refused).rejects.toThrow('is full of unread mail');
  expect(await relay.alerts('box.full')).toHaveLength(1);
  expect(await relay.everythingKept()).not.toContain('quince');
});
