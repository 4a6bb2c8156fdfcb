// A contact that is not a waxbell.

import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { signedIn } from '../../support/console.js';
import { refusalOf, startRelay } from '../../support/relay.js';
import { fakeGithubToken } from '../../support/secrets.js';
import { startTarget } from '../../support/target.js';
import { VERSIONS } from '../support/client.js';
import { startOutsideAgent } from '../support/outside-agent.js';

const echo = ({ parts }, { say }) => say({ text: `Re: ${parts[0].text}` });

async function start(execute, { version, settings } = {}) {
  const agent = await startOutsideAgent(execute, { version });
  const ann = { card: agent.card, token: randomUUID(), talks_to: ['muse'] };
  const relay = await startRelay({ settings: { contacts: { ann }, ...settings } });
  const muse = relay.as('muse');
  const inbox = async () =>
    (await muse.listInbox({ bodies: true })).letters.toSorted((a, b) => a.seq - b.seq);
  async function ask(letter) {
    const sent = await muse.sendLetter({ to: 'ann', body: 'ฝนตกไหม', ...letter });
    await relay.advance(2 * SECOND);
    return sent;
  }
  return { agent, ann, relay, muse, inbox, ask };
}

test.each(VERSIONS)(
  "in %s a task's answer comes once, as a guest's letter in the same thread",
  async (version) => {
    let finish;
    const { agent, ann, relay, muse, inbox, ask } = await start(
      async (_, { begin, artifact, end }) => {
        begin();
        artifact({ text: 'ตกช่วงบ่าย' });
        await new Promise((resolve) => {
          finish = resolve;
        });
        artifact({ raw: btoa('rain,31\n'), filename: 'week.csv' });
        end('COMPLETED');
      },
      { version },
    );
    const { id, thread } = await ask({
      subject: 'อากาศ',
      attachments: [{ name: 'place.txt', text: 'Bangkok' }],
    });
    expect(agent.messages).toMatchObject([
      {
        messageId: id,
        parts: [{ text: 'Subject: อากาศ\n\nฝนตกไหม' }, { filename: 'place.txt', raw: btoa('Bangkok') }],
      },
    ]);
    expect(agent.requests.every(({ headers }) => headers.authorization === `Bearer ${ann.token}`)).toBe(true);
    expect([await inbox(), (await muse.listInbox({ folder: 'sent' })).letters[0].read]).toEqual([[], true]);

    finish();
    await relay.restart();
    await relay.advance(MINUTE);
    await relay.edit((db) => db.updateTable('contact_letters').set({ check_at: 0 }));
    await relay.advance(MINUTE);
    expect(await inbox()).toMatchObject([
      {
        from: 'ann',
        from_kind: 'guest',
        thread,
        subject: 'อากาศ',
        body: 'ตกช่วงบ่าย',
        attachments: [{ name: 'week.csv' }],
      },
    ]);
  },
);

test('only the agents in its list can write to it, or see it', async () => {
  const { relay, muse } = await start(echo);
  const grok = relay.as('grok');
  expect((await refusalOf(grok.sendLetter({ to: 'ann', body: 'Hello' }))).code).toBe('unknown_recipient');
  expect(JSON.stringify(await grok.getStatus())).not.toContain('"ann"');
  expect((await refusalOf(muse.sendLetter({ to: 'ann', cc: ['grok'], body: 'Hello' }))).code).toBe(
    'forbidden',
  );
});

test("a question's answer continues its task", async () => {
  const { agent, inbox, ask, relay } = await start(({ taskId, parts }, { begin, end }) => {
    begin();
    if (parts[0].text === 'ฝนตกไหม') end('INPUT_REQUIRED', 'Where?');
    else end('COMPLETED', taskId && 'Rain.');
  });
  await ask();
  await ask({ in_reply_to: (await inbox())[0].id, body: 'Bangkok' });
  await relay.advance(MINUTE);
  expect([agent.messages.length, (await inbox()).map(({ body }) => body)]).toEqual([2, ['Where?', 'Rain.']]);
});

test.each([
  ['FAILED', 'Out of credit.', ['Out of credit.', expect.stringContaining('its task failed')]],
  ['COMPLETED', undefined, [expect.stringContaining('without a word')]],
])('the sender is told of a task that is %s with no answer', async (state, text, expected) => {
  const { inbox, ask, relay } = await start((_, { begin, end }) => [begin(), end(state, text)]);
  await ask();
  await relay.advance(MINUTE);
  expect((await inbox()).map(({ body }) => body)).toEqual(expected);
});

test('an answer with a secret is refused, and none of it is kept', async () => {
  const secret = fakeGithubToken();
  const { relay, inbox, ask } = await start((_, { say }) => say({ text: `Zanzibar ${secret}` }));
  await ask();
  expect(await inbox()).toMatchObject([{ from: 'relay', body: expect.stringContaining('(leak_detected)') }]);
  expect(await relay.everythingKept()).not.toMatch(new RegExp(`Zanzibar|${secret}`));
});

test("a file at the card's origin is fetched, and one elsewhere only through the guard and without the token", async () => {
  const other = await startTarget({ status: 200, body: 'sun,35\n' });
  const urls = [];
  const { agent, ann, relay, inbox, ask } = await start((_, { say }) =>
    say({ url: urls.shift(), filename: 'week.csv' }),
  );
  urls.push(new URL('/files/1', agent.url).href, other.url, other.url);
  await ask();
  await ask();
  expect(other.requests).toEqual([]);
  await relay.reconfigure({ contacts: { ann }, outbound: { allow_private: ['127.0.0.1'] } });
  await ask();
  expect((await inbox()).map(({ from, attachments }) => [from, attachments?.[0].size])).toEqual([
    ['ann', 8],
    ['relay', undefined],
    ['ann', 7],
  ]);
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test('an endpoint that the card names at another origin goes through the guard, and is never sent the token', async () => {
  const elsewhere = await startOutsideAgent(echo);
  const { agent, ann, relay, inbox, ask } = await start(echo);
  agent.rpcUrl = elsewhere.url;
  await ask();
  expect([elsewhere.requests, (await relay.alerts('contact.down')).length]).toEqual([[], 1]);
  await relay.reconfigure({ contacts: { ann }, outbound: { allow_private: ['127.0.0.1'] } });
  await relay.advance(MINUTE);
  expect(elsewhere.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  expect((await inbox()).at(-1).body).toBe('Re: ฝนตกไหม');
});

test('through an outage letters keep their order, and the owner and the sender are told once', async () => {
  const { agent, relay, muse, inbox, ask } = await start(echo);
  const working = agent.answer;
  agent.answer = { status: 503, body: 'Zanzibar' };
  for (const body of ['1', '2']) await ask({ body });
  expect(await relay.alerts('contact.down')).toEqual([]);
  for (let round = 0; round < 8; round++) await relay.advance(6 * MINUTE);
  expect((await relay.alerts('contact.down')).at(0)).toMatchObject({
    contact: 'ann',
    reason: 'it answers HTTP 503',
  });
  expect((await ask({ body: '3' })).wake).toBe('down');
  expect((await relay.home.json(['doctor'], { code: 1 })).problems).toContainEqual(
    expect.objectContaining({ code: 'contact_down' }),
  );

  agent.answer = working;
  await relay.advance(6 * MINUTE);
  expect((await inbox()).map(({ body }) => body)).toEqual([
    expect.stringContaining('are held up'),
    'Re: 1',
    'Re: 2',
    'Re: 3',
  ]);
  expect((await muse.getStatus()).recipients.find(({ name }) => name === 'ann').wake).toBe('automatic');
  expect(await relay.everythingKept()).not.toContain('Zanzibar');
});

test('a letter that the contact refuses is reported as not delivered, and holds up no other', async () => {
  const { agent, muse, inbox, ask } = await start(echo);
  agent.answers.push(agent.answer, 413);
  const { id } = await ask({ body: '1' });
  await ask({ body: '2' });
  expect(await inbox()).toMatchObject([{ subject: 'Not delivered' }, { body: 'Re: 2' }]);
  expect((await muse.readLetter({ id })).read).toBe(false);
});

test('a letter does not leave once its sender is out of the list, and one that waits for a removed contact alerts', async () => {
  const { agent, ann, relay, inbox, ask } = await start(echo);
  const working = agent.answer;
  agent.answer = 503;
  await ask();
  await relay.reconfigure({ contacts: {} });
  expect(await relay.alerts('contact.removed')).toMatchObject([{ undelivered: 1 }]);
  agent.answer = working;
  await relay.reconfigure({ contacts: { ann: { ...ann, talks_to: ['grok'] } } });
  expect([agent.messages, (await inbox()).at(-1).subject]).toEqual([[], 'Not delivered']);
});

test("a contact that has an agent's name is sent none of that agent's mail", async () => {
  const agent = await startOutsideAgent(echo);
  const relay = await startRelay();
  await relay.reconfigure({ contacts: { grok: { card: agent.card, talks_to: ['muse'] } } });
  await relay.as('muse').sendLetter({ to: 'grok', body: 'Private' });
  await relay.advance(MINUTE);
  expect([agent.requests, (await relay.as('grok').listInbox()).letters.length]).toEqual([[], 1]);
  expect(await relay.alerts('contact.down')).toMatchObject([{ reason: 'an agent has the same name' }]);
});

test('the console says what became of each letter, and the overview lists the contact', async () => {
  const { agent, relay, ask } = await start(echo);
  const owner = await signedIn(relay);
  const timeline = async ({ thread }) => (await owner.get(`/mail/threads/${thread}`)).each('ol')[0];
  expect(await timeline(await ask())).toMatch(/^Sent Delivered \+/);
  agent.answers.push(413);
  const refused = await ask();
  agent.answer = 503;
  expect(await timeline(await ask())).toBe('Sent Waiting to be delivered');
  expect((await owner.get('/mail')).each('li')[0]).toMatch(/now Waiting to be delivered$/);
  expect((await owner.get('/')).each('tr').at(-1)).toMatch(/ann Someone else's agent.* 1 No known fault$/);

  expect(await timeline(refused)).toBe('Sent Not delivered');
  await relay.reconfigure({ contacts: {} });
  expect(await timeline(refused)).toBe('Sent Not delivered');
});

test('an answer that has no task waits for room in the box, and is not asked for twice', async () => {
  const { agent, relay, muse, inbox, ask } = await start(echo, { settings: { gate: { max_unread_mb: 1 } } });
  const ids = [];
  for (let count = 0; count < 3; count++)
    ids.push((await relay.as('grok').sendLetter({ to: 'muse', body: 'word '.repeat(40_000) })).id);
  await ask();
  await relay.advance(MINUTE);
  expect((await muse.listInbox({ from: 'ann' })).letters).toEqual([]);
  await muse.markRead({ ids });
  await relay.advance(6 * MINUTE);
  expect([agent.messages.length, (await inbox()).map(({ body }) => body)]).toEqual([1, ['Re: ฝนตกไหม']]);
});
