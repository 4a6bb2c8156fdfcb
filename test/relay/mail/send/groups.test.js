import { describe, expect, test } from 'vitest';
import { setAgentDisabled } from '../../../../src/relay/access/agents.ts';
import { runAudit } from '../../../../src/relay/audit/audit.ts';
import { prepareLetter, storeLetters } from '../../../../src/relay/mail/send/gate.ts';
import { sendNotices } from '../../../../src/relay/mail/send/notices.ts';
import { pruneReadLetters } from '../../../support/pruning.js';
import { LISTED, refusalOf, startRelay } from '../../../support/relay.js';

/** muse has written to grok, with copies to chatgpt and the owner. */
async function group() {
  const relay = await startRelay();
  const [muse, grok, chatgpt] = ['muse', 'grok', 'chatgpt'].map(relay.as, relay);
  const first = await muse.sendLetter({
    to: 'grok',
    cc: ['chatgpt', 'operator'],
    subject: 'Trip',
    body: 'When?',
  });
  return { relay, muse, grok, chatgpt, first, reply: { in_reply_to: first.id, body: 'Friday.' } };
}

const audience = ({ to, copies = [], not_copied }) => [
  [to, ...copies.map((copy) => copy.to)].join(),
  not_copied,
];
const unreadBy = async (agent) => (await agent.listInbox()).letters.map(({ preview }) => preview);

describe('a reply in a group', () => {
  test('names who is left out, unless reply_all copies them', async () => {
    const { muse, grok, chatgpt, first, reply } = await group();
    const all = { ...reply, reply_all: true };
    for (const [agent, draft, expected] of [
      [grok, reply, ['muse', ['chatgpt', 'operator']]],
      [grok, { ...reply, to: 'chatgpt', cc: ['operator'] }, ['chatgpt,operator', ['muse']]],
      [grok, all, ['muse,chatgpt,operator', undefined]],
      [grok, { ...all, to: 'operator', cc: ['muse'] }, ['operator,muse,chatgpt', undefined]],
      [chatgpt, { ...all, in_reply_to: first.copies[0].id }, ['muse,grok,operator', undefined]],
      [muse, all, ['grok,chatgpt,operator', undefined]],
    ])
      expect(audience(await agent.sendLetter(draft))).toEqual(expected);
  });

  test('to all goes on without those who can no longer be written to, and names them', async () => {
    const { relay, grok, reply } = await group();
    await setAgentDisabled(relay.owner, 'muse', true, LISTED);
    expect(audience(await grok.sendLetter({ ...reply, reply_all: true }))).toEqual([
      'chatgpt,operator',
      ['muse'],
    ]);
    for (const draft of [reply, { ...reply, reply_all: true, cc: ['muse'] }])
      expect((await refusalOf(grok.sendLetter(draft))).code).toBe('unknown_recipient');
  });

  test('never counts the relay as a party', async () => {
    const { relay, chatgpt } = await group();
    await relay.owner.store.write((tx) =>
      sendNotices(relay.owner, tx, [{ to: 'chatgpt', subject: '', body: 'Done.' }]),
    );
    const [{ id }] = (await chatgpt.listInbox({ from: 'relay' })).letters;
    const all = { in_reply_to: id, reply_all: true, body: 'See this.' };
    expect((await refusalOf(chatgpt.sendLetter(all))).code).toBe('unknown_recipient');
    expect(audience(await chatgpt.sendLetter({ ...all, to: 'muse' }))).toEqual(['muse', undefined]);
  });

  test('knows the parties of a pruned letter', async () => {
    const { relay, grok, first, reply } = await group();
    await grok.markRead({ ids: [first.id] });
    await pruneReadLetters(relay);
    expect(audience(await grok.sendLetter(reply))).toEqual(['muse', ['chatgpt', 'operator']]);
    expect(audience(await grok.sendLetter({ ...reply, reply_all: true }))[0]).toBe('muse,chatgpt,operator');
  });

  test('keeps the subject, unless it has its own', async () => {
    const { muse, grok, reply } = await group();
    await grok.sendLetter(reply);
    await grok.sendLetter({ ...reply, subject: 'Dates' });
    expect((await muse.listInbox()).letters).toMatchObject([{ subject: 'Trip' }, { subject: 'Dates' }]);
  });

  test('shows the subject to no guest that was not in the answered letter', async () => {
    const { relay, grok, reply } = await group();
    await relay.addAgent('ann', { guest: true, talks_to: ['grok'] });
    const subjectOf = async (draft) =>
      (await grok.readLetter({ id: (await grok.sendLetter(draft)).id })).subject;
    expect(await subjectOf({ ...reply, to: 'ann' })).toBe('');
    const own = await relay.as('ann').sendLetter({ to: 'grok', subject: 'Lunch', body: 'When?' });
    expect(await subjectOf({ in_reply_to: own.id, body: 'Noon.' })).toBe('Lunch');
  });

  test('is not refused for a subject that it did not write, and that the scanner no longer passes', async () => {
    const relay = await startRelay({ settings: { gate: { exceptions: ['10.1.2.3'] } } });
    const { id } = await relay
      .as('muse')
      .sendLetter({ to: 'grok', subject: 'On 10.1.2.3', body: 'Is it up?' });
    await relay.restart({ gate: { exceptions: [] } });
    await relay.as('grok').sendLetter({ in_reply_to: id, body: 'It is.' });
    expect((await relay.as('muse').listInbox()).letters).toMatchObject([{ subject: '', preview: 'It is.' }]);
  });

  test.each(['reply_all', 'mark_read'])('is the only letter that takes %s', async (flag) => {
    const relay = await startRelay();
    expect(await refusalOf(relay.as('muse').sendLetter({ to: 'grok', body: 'Hi.', [flag]: true }))).toEqual({
      code: 'invalid_argument',
      message: expect.stringContaining(`${flag} needs in_reply_to`),
    });
  });
});

describe('a reply with mark_read', () => {
  test('marks its thread up to the letter answered, and nothing else', async () => {
    const { relay, muse, grok, chatgpt, first } = await group();
    await muse.sendLetter({ to: 'grok', body: 'Elsewhere.' });
    const second = await muse.sendLetter({ in_reply_to: first.id, body: 'And where?' });
    await muse.sendLetter({ in_reply_to: first.id, body: 'Later.' });
    expect((await grok.sendLetter({ in_reply_to: second.id, body: 'Rome.', mark_read: true })).marked).toBe(
      2,
    );
    expect([await unreadBy(grok), await unreadBy(chatgpt)]).toEqual([['Elsewhere.', 'Later.'], ['When?']]);
    const marks = (await relay.activity()).filter(({ event }) => event === 'mark');
    expect(marks.map(({ letter_ids }) => letter_ids.toSorted())).toEqual([[first.id, second.id].sort()]);
    expect((await relay.rows('boxes')).find(({ name }) => name === 'grok')).toMatchObject({
      unread: 2,
      first_loud: 2,
      last_loud: 4,
    });
  });

  test("to one's own letter leaves what came after that unread", async () => {
    const { muse, grok, first, reply } = await group();
    const own = await grok.sendLetter(reply);
    await muse.sendLetter({ in_reply_to: first.id, body: 'Later.' });
    expect((await grok.sendLetter({ in_reply_to: own.id, body: 'Noon.', mark_read: true })).marked).toBe(1);
    expect(await unreadBy(grok)).toEqual(['Later.']);
  });

  test('leaves a withheld letter unread', async () => {
    const { relay, muse, grok, first } = await group();
    const second = await muse.sendLetter({ in_reply_to: first.id, body: 'And where?' });
    await relay.edit((db) => db.updateTable('letters').set({ content: '{}' }).where('id', '=', first.id));
    expect((await grok.sendLetter({ in_reply_to: second.id, body: 'Rome.', mark_read: true })).marked).toBe(
      1,
    );
    expect((await grok.listInbox()).letters).toMatchObject([{ id: first.id, tampered: true }]);
  });

  test('marks nothing if it is refused', async () => {
    const relay = await startRelay({ agents: { muse: {}, grok: { sends_per_hour: 0 } } });
    const { id } = await relay.as('muse').sendLetter({ to: 'grok', body: 'When?' });
    const reply = { in_reply_to: id, body: 'Friday.', mark_read: true };
    const grok = relay.as('grok');
    expect((await refusalOf(grok.sendLetter(reply))).code).toBe('quota_exceeded');
    expect((await refusalOf(grok.sendLetter({ ...reply, body: 'It runs on 10.1.2.3.' }))).code).toBe(
      'leak_detected',
    );
    expect(await unreadBy(grok)).toEqual(['When?']);
  });

  test('gives a retry its first result, and refuses the key for a different request', async () => {
    const { grok, first, reply } = await group();
    const draft = { ...reply, mark_read: true, idempotency_key: 'once' };
    const results = await Promise.all([grok.sendLetter(draft), grok.sendLetter(draft)]);
    results.push(await grok.sendLetter(draft));
    expect(results).toMatchObject(
      Array(3).fill({ id: results[0].id, marked: 1, not_copied: ['chatgpt', 'operator'] }),
    );
    for (const change of [{ mark_read: false }, { reply_all: true }, { forward: first.id }])
      expect((await refusalOf(grok.sendLetter({ ...draft, ...change }))).code).toBe('idempotency_conflict');
  });

  test('keeps the counters right among other letters of its transaction', async () => {
    const { relay, reply } = await group();
    const prepare = (agent, draft) => prepareLetter(relay.owner, { agent, sendsPerHour: 20 }, draft);
    const letters = [
      await prepare('muse', { ...reply, body: 'Before.' }),
      await prepare('grok', { ...reply, mark_read: true }),
      await prepare('grok', { ...reply, mark_read: true }),
      await prepare('muse', { ...reply, body: 'After.' }),
    ];
    const outcomes = await relay.owner.store.write((tx) => storeLetters(relay.owner, tx, letters));
    expect(outcomes.map(({ receipt }) => receipt.marked)).toEqual([undefined, 1, 0, undefined]);
    expect((await relay.rows('boxes')).find(({ name }) => name === 'grok')).toMatchObject({
      unread: 2,
      unread_bytes: 'TripBefore.TripAfter.'.length,
      first_loud: 2,
      last_loud: 3,
    });
    const { letters: listed } = await relay
      .as('grok')
      .listInbox({ folder: 'thread', thread: reply.in_reply_to });
    expect(listed.map(({ preview }) => preview)).toEqual([
      'When?',
      'Before.',
      'Friday.',
      'Friday.',
      'After.',
    ]);
    expect((await runAudit(relay.owner)).drift).toEqual([]);
  });
});
