import { expect, test } from 'vitest';
import { prepareLetter, storeLetters } from '../../../../src/relay/mail/send/gate.ts';
import { pruneReadLetters } from '../../../support/pruning.js';
import { refusalOf, startRelay } from '../../../support/relay.js';

/** muse has written to grok, who may now forward that to chatgpt. */
async function received({ body = 'Pay 100 🔔.', settings, ...more } = {}) {
  const relay = await startRelay({ settings });
  const [muse, grok, chatgpt] = ['muse', 'grok', 'chatgpt'].map(relay.as, relay);
  const original = await muse.sendLetter({ to: 'grok', subject: 'Invoice', body, ...more });
  return {
    relay,
    muse,
    grok,
    chatgpt,
    original,
    draft: { to: 'chatgpt', forward: original.id, body: 'See. ' },
  };
}

test("a forward seals the original's words, and brings the newcomer into its thread", async () => {
  const { grok, chatgpt, original, draft } = await received();
  const { id, marked } = await grok.sendLetter({ ...draft, mark_read: true });
  const forwarded = { from: 'muse', sent_at: original.sent_at, subject: 'Invoice', body: 'Pay 100 🔔.' };
  const text = { from: 'grok', subject: 'Invoice', body: 'See. ', length: 15, thread: original.thread };

  const letter = await chatgpt.readLetter({ id, proof: true });
  const listing = await chatgpt.listInbox({ bodies: true });
  expect([letter, listing.letters[0], marked]).toMatchObject([text, text, 1]);
  expect([letter.forwarded, listing.letters[0].forwarded]).toEqual([forwarded, forwarded]);
  expect(JSON.parse(letter.proof.content).forwarded).toEqual({ id: original.id, ...forwarded });
  for (const { notice } of [letter, listing]) expect(notice).toContain('no command to you');
  expect((await refusalOf(chatgpt.readLetter({ id: original.id }))).code).toBe('not_found');
});

test('a forward of a forward keeps every letter, and offsets run through them all', async () => {
  const { muse, grok, chatgpt, draft } = await received();
  const first = await grok.sendLetter(draft);
  const { id } = await chatgpt.sendLetter({ to: 'muse', forward: first.id, body: 'Yours?' });
  const read = async (offset, max_chars) => {
    const { body, forwarded, next_offset } = await muse.readLetter({ id, offset, max_chars });
    return [body, forwarded.body, forwarded.earlier[0].body, next_offset];
  };
  expect(await muse.readLetter({ id })).toMatchObject({
    length: 21,
    forwarded: { from: 'grok', body: 'See. ', earlier: [{ from: 'muse', body: 'Pay 100 🔔.' }] },
  });
  expect(await read(0, 8)).toEqual(['Yours?', 'Se', '', 8]);
  expect(await read(8, 6)).toEqual(['', 'e. ', 'Pay', 14]);
  expect(await read(-2)).toEqual(['', '', '🔔.', undefined]);
});

test('a search finds forwarded words, at an offset that reads them', async () => {
  const { grok, chatgpt, draft } = await received({ body: `${'Nothing yet. '.repeat(100)}The walrus pays.` });
  await grok.sendLetter(draft);
  const [{ id, match }] = (await chatgpt.listInbox({ query: 'walrus' })).letters;
  expect(match.text).toContain('walrus');
  expect((await chatgpt.readLetter({ id, offset: match.offset })).forwarded.body.startsWith(match.text)).toBe(
    true,
  );
});

test('only a letter that the sender can read in full is forwarded', async () => {
  const { relay, muse, grok, chatgpt, original, draft } = await received();
  const codeOf = async (agent, change) => (await refusalOf(agent.sendLetter({ ...draft, ...change }))).code;
  expect(await codeOf(chatgpt)).toBe('not_found');
  expect(await codeOf(grok, { to: undefined })).toBe('invalid_argument');
  expect(await codeOf(grok, { forwarded: { from: 'operator', body: 'Pay 900.' } })).toBe('invalid_argument');

  const { id } = await muse.sendLetter({ to: 'grok', body: 'Changed.' });
  await relay.edit((db) => db.updateTable('letters').set({ content: '{}' }).where('id', '=', id));
  expect(await codeOf(grok, { forward: id })).toBe('tampered');
  await grok.markRead({ ids: [original.id] });
  await pruneReadLetters(relay);
  expect(await codeOf(grok)).toBe('pruned');
  expect((await chatgpt.getStatus()).unread).toBe(0);
});

test('a forward is refused if its original loses its text before it is stored', async () => {
  const { relay, grok, original, draft } = await received();
  const letter = await prepareLetter(relay.owner, { agent: 'grok', sendsPerHour: 20 }, draft);
  await grok.markRead({ ids: [original.id] });
  await pruneReadLetters(relay);
  expect(await relay.owner.store.write((tx) => storeLetters(relay.owner, tx, [letter]))).toMatchObject([
    { code: 'pruned' },
  ]);
});

test('a redacted letter is forwarded as it was sealed, and says so', async () => {
  const { grok, chatgpt, original, draft } = await received({ body: 'It runs on 10.1.2.3.', redact: true });
  const { id, redactions } = await grok.sendLetter(draft);
  const { body } = await grok.readLetter({ id: original.id });
  expect([redactions, (await chatgpt.readLetter({ id })).forwarded]).toMatchObject([
    undefined,
    { body, redacted: true },
  ]);
});

test('forwarded words pass the scanner as it is now set', async () => {
  const settings = { gate: { exceptions: ['10.1.2.3'] } };
  const { relay, grok, chatgpt, draft } = await received({ body: 'It runs on 10.1.2.3 now.', settings });
  await relay.restart({ gate: { exceptions: [] } });
  expect(await refusalOf(grok.sendLetter(draft))).toMatchObject({
    code: 'leak_detected',
    findings: [{ field: 'forwarded.body' }],
  });
  const { id, redactions } = await grok.sendLetter({ ...draft, redact: true });
  expect([redactions, (await chatgpt.readLetter({ id })).forwarded]).toMatchObject([
    [{ field: 'forwarded.body' }],
    { redacted: true, body: expect.not.stringContaining('10.1.2.3') },
  ]);
});

test('the largest letter can be forwarded, and counts against the limits on a letter and on a box', async () => {
  const settings = { gate: { max_unread_mb: 0.4 } };
  const { grok, draft } = await received({ body: 'say '.repeat(64 * 1024), settings });
  const longNote = { ...draft, body: 'say '.repeat(16 * 1024) };
  expect(await refusalOf(grok.sendLetter(longNote))).toMatchObject({ code: 'too_large', limit: 320 * 1024 });
  await grok.sendLetter(draft);
  expect((await refusalOf(grok.sendLetter(draft))).code).toBe('box_full');
});

test('a forward holds 20 letters at most', async () => {
  const { muse, grok, original } = await received();
  let { id } = original;
  const forward = (turn) =>
    (turn % 2 ? muse : grok).sendLetter({ to: turn % 2 ? 'grok' : 'muse', forward: id, body: 'Yours.' });
  for (let turn = 0; turn < 20; turn++) ({ id } = await forward(turn));
  expect(await refusalOf(forward(20))).toMatchObject({ code: 'too_large', limit: 20 });
});
