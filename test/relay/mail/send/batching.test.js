// Letters that share a transaction. They are handed to it directly, since over HTTP they might not.

import { expect, test } from 'vitest';
import { prepareLetter, storeLetters } from '../../../../src/relay/mail/send/gate.ts';
import { hashDraft } from '../../../../src/relay/mail/send/ledger.ts';
import { startRelay } from '../../../support/relay.js';

const MUSE = { agent: 'muse', sendsPerHour: 2 };
const GROK = { agent: 'grok', sendsPerHour: 20 };

async function storeTogether({ owner }, sends) {
  const letters = await Promise.all(
    sends.map(async ([sender, draft]) => ({
      ...(await prepareLetter(owner, sender, draft)),
      hashes: hashDraft(owner.identity, sender.agent, draft),
    })),
  );
  return owner.store.write((tx) => storeLetters(owner, tx, letters));
}

const bodiesFor = async (relay, agent) =>
  (await relay.as(agent).listInbox({})).letters.map(({ seq, preview }) => [seq, preview]);

test('a refusal leaves no gap among the letters around it', async () => {
  const relay = await startRelay();
  const outcomes = await storeTogether(
    relay,
    [MUSE, MUSE, MUSE, GROK].map((sender, index) => [sender, { to: 'chatgpt', body: `letter ${index}` }]),
  );
  expect(outcomes.map(({ quota, code }) => code ?? quota.remaining)).toEqual([1, 0, 'quota_exceeded', 19]);
  expect(await bodiesFor(relay, 'chatgpt')).toEqual([
    [1, 'letter 0'],
    [2, 'letter 1'],
    [3, 'letter 3'],
  ]);
});

test('an idempotency key is settled by the first letter that bears it', async () => {
  const relay = await startRelay();
  const [first, repeat, other] = await storeTogether(
    relay,
    ['same', 'same', 'other'].map((body) => [GROK, { to: 'muse', body, idempotency_key: 'k' }]),
  );
  expect(repeat).toEqual({ duplicate: true, receipt: first.receipt });
  expect(other.code).toBe('idempotency_conflict');
  expect(await bodiesFor(relay, 'muse')).toEqual([[1, 'same']]);
});

test("a thread's limit counts the letters of the same transaction", async () => {
  const relay = await startRelay({ settings: { gate: { thread_letters_per_day: 3 } } });
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', body: 'start' });
  const outcomes = await storeTogether(relay, Array(4).fill([GROK, { in_reply_to: id, body: 'again' }]));
  expect(outcomes.map(({ receipt }) => receipt.quiet)).toEqual([undefined, undefined, true, true]);
});

test('a box fills up within a transaction', async () => {
  const relay = await startRelay({ settings: { gate: { max_unread_mb: 1 } } });
  const outcomes = await storeTogether(
    relay,
    Array(5).fill([GROK, { to: 'muse', body: 'a '.repeat(125_000) }]),
  );
  expect(outcomes.map(({ code }) => code)).toEqual([undefined, undefined, undefined, undefined, 'box_full']);
});

test("a letter is lost with its caller's transaction", async () => {
  const relay = await startRelay();
  const { owner } = relay;
  const letter = await prepareLetter(owner, GROK, { to: 'muse', body: 'never' });
  const failing = owner.store.write(async (tx) => {
    await storeLetters(owner, tx, [letter]);
    throw new Error('changed its mind');
  });
  await expect(failing).rejects.toThrow('changed its mind');
  expect(await bodiesFor(relay, 'muse')).toEqual([]);
  expect((await relay.as('grok').getStatus({})).quota.remaining).toBe(20);
});
