import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../../../src/platform/clock.ts';
import { setAgentDisabled, updateAgent } from '../../../../src/relay/access/agents.ts';
import { runAudit } from '../../../../src/relay/audit/audit.ts';
import { sendThroughGate } from '../../../../src/relay/mail/send/gate.ts';
import { sendNotices } from '../../../../src/relay/mail/send/notices.ts';
import { LISTED, refusalOf, startRelay } from '../../../support/relay.js';

const note = { to: 'grok', body: 'Hello.' };

describe('a letter', () => {
  test('comes back exactly as it was sent, whatever it holds', async () => {
    const relay = await startRelay({ agents: { muse: { sends_per_hour: 100 }, grok: {} } });
    const awkward = [
      '\0',
      '\ud83d',
      '\ufeffx',
      ' x\n',
      'null',
      '["a"]',
      "'); drop table letters; --",
      '\\u0000\u2028',
    ];
    const random = fc.sample(fc.string({ unit: 'binary', minLength: 1 }), { seed: 11, numRuns: 25 });
    for (const text of [...awkward, ...random]) {
      const { id } = await relay
        .as('muse')
        .sendLetter({ to: 'grok', subject: text, body: text, idempotency_key: text });
      expect(await relay.as('grok').readLetter({ id })).toMatchObject({ subject: text, body: text });
    }
  });

  test('may be as large as the limits, and no larger', async () => {
    const muse = (await startRelay()).as('muse');
    const largest = { to: 'grok', subject: '🔔'.repeat(200), body: `${'ก'.repeat(87_381)}a` };
    expect((await muse.sendLetter(largest)).to).toBe('grok');
    expect(await refusalOf(muse.sendLetter({ ...largest, body: `${largest.body}a` }))).toMatchObject({
      code: 'too_large',
      limit: 262_144,
    });
    expect(await refusalOf(muse.sendLetter({ ...note, subject: 'a'.repeat(201) }))).toMatchObject({
      code: 'too_large',
      limit: 200,
    });
  });

  test.each([
    [{ to: 'grok' }, 'body is required'],
    [{ to: 'grok', body: '' }, 'body must not be empty'],
    [{ to: 'grok', body: ' \r\n\t' }, 'body must not be only white space'],
    [{ to: 'grok', body: '\ufeff\u200b\u00a0\u3000' }, 'body must not be only white space'],
    [{ to: 'grok', body: { text: 'Hello.' } }, 'body must be text'],
    [{ to: 'grok', body: 1.1 }, 'body must be text'],
    [{ body: 'Hello.' }, 'to is required'],
    [{ ...note, quiet: 'perhaps' }, 'quiet must be true or false'],
  ])('is refused as %j, and the reason is named', async (letter, reason) => {
    const relay = await startRelay();
    expect(await refusalOf(relay.as('muse').sendLetter(letter))).toEqual({
      code: 'invalid_argument',
      message: expect.stringContaining(reason),
    });
  });

  test('is not acknowledged, and leaves nothing, if its transaction fails at the last step', async () => {
    const relay = await startRelay();
    await relay.edit((db) => db.schema.alterTable('activity').renameTo('elsewhere'));
    expect((await refusalOf(relay.as('muse').sendLetter(note))).code).toBe('unavailable');
    await relay.edit((db) => db.schema.alterTable('elsewhere').renameTo('activity'));

    expect(await relay.rows('letters')).toEqual([]);
    expect(relay.logs.join('')).not.toContain(note.body);
    expect((await relay.as('muse').sendLetter(note)).quota.remaining).toBe(19);
  });

  test('keeps its place in a whole chain when agents write to each other all at once', async () => {
    const relay = await startRelay();
    const names = ['muse', 'grok', 'chatgpt'];
    const send = (_, i) =>
      relay.as(names[i % 3]).sendLetter({ to: names[(i + 1) % 3], cc: [names[(i + 2) % 3]], body: 'Hi.' });
    await Promise.all(Array.from({ length: 45 }, send));
    expect((await relay.rows('boxes')).map(({ seq, sent, unread }) => [seq, sent, unread])).toEqual(
      Array(3).fill([30, 30, 30]),
    );
    expect((await runAudit(relay.owner)).drift).toEqual([]);
  });
});

describe('recipients', () => {
  test('each get a copy with its own id, which only they and the sender can read', async () => {
    const relay = await startRelay();
    const sent = await relay
      .as('muse')
      .sendLetter({ to: ' @Grok ', cc: ['ChatGPT, operator', 'grok', 'chatgpt'], body: 'Hi.' });
    expect(sent).toMatchObject({ to: 'grok', copies: [{ to: 'chatgpt' }, { to: 'operator' }] });

    const copy = sent.copies[0].id;
    expect(await relay.as('chatgpt').readLetter({ id: copy })).toMatchObject({
      to: 'grok',
      cc: ['chatgpt', 'operator'],
      thread: sent.thread,
    });
    expect((await relay.as('muse').readLetter({ id: copy })).id).toBe(copy);
    expect((await refusalOf(relay.as('grok').readLetter({ id: copy }))).code).toBe('not_found');
  });

  test.each(['nobody', 'relay', 'chatgpt', 'gr\0ok'])(
    'get nothing if one of them is %j, which is no recipient',
    async (name) => {
      const relay = await startRelay();
      await setAgentDisabled(relay.owner, 'chatgpt', true, LISTED);
      const refusal = await refusalOf(relay.as('muse').sendLetter({ ...note, cc: [name] }));
      expect(refusal).toMatchObject({ code: 'unknown_recipient', recipients: ['grok', 'operator'] });
      expect(await relay.rows('letters')).toEqual([]);
    },
  );

  test('are only the agents that have the mail tools', async () => {
    const agents = { muse: {}, grok: { toolsets: ['board', 'mail'] }, builder: { toolsets: ['board'] } };
    const relay = await startRelay({ agents });
    const muse = relay.as('muse');
    for (const letter of [{ to: 'builder' }, { cc: ['builder'] }]) {
      expect(await refusalOf(muse.sendLetter({ ...note, ...letter }))).toEqual({
        code: 'unknown_recipient',
        message: expect.stringContaining('no mail tools'),
        recipients: ['grok', 'operator'],
      });
    }
    expect((await muse.getStatus()).recipients.map(({ name }) => name)).toEqual(['grok', 'operator']);

    const notices = ['grok', 'builder'].map((to) => ({ to, subject: 'News', body: 'A task is done.' }));
    await relay.owner.store.write((tx) => sendNotices(relay.owner, tx, notices));
    expect(await relay.rows('letters')).toMatchObject([{ box: 'grok' }]);

    await updateAgent(relay.owner, 'builder', { toolsets: ['mail'] }, LISTED);
    expect((await muse.sendLetter({ ...note, to: 'builder' })).to).toBe('builder');
  });

  test('are never dropped from the end of a long cc', async () => {
    const muse = (await startRelay()).as('muse');
    const { copies } = await muse.sendLetter({ ...note, cc: [`${', '.repeat(40)}chatgpt`] });
    expect(copies).toMatchObject([{ to: 'chatgpt' }]);
    const refusal = await refusalOf(muse.sendLetter({ ...note, cc: [`${'grok,'.repeat(40)}chatgpt`] }));
    expect(refusal).toMatchObject({ code: 'too_large', limit: 25 });
  });

  test('are 25 at most', async () => {
    const others = Array.from({ length: 24 }, (_, i) => `agent-${i}`);
    const relay = await startRelay({
      agents: Object.fromEntries(['muse', 'grok', ...others].map((name) => [name, {}])),
    });
    expect((await relay.as('muse').sendLetter({ ...note, cc: others })).copies).toHaveLength(24);
    const refusal = await refusalOf(relay.as('muse').sendLetter({ ...note, cc: [...others, 'operator'] }));
    expect(refusal).toMatchObject({ code: 'too_large', limit: 25 });
  });

  test('may include the sender', async () => {
    const muse = (await startRelay()).as('muse');
    const { id } = await muse.sendLetter({ to: 'muse', body: 'A note for later.' });
    expect((await muse.listInbox()).letters).toMatchObject([{ id }]);
    expect((await muse.listInbox({ folder: 'sent' })).letters).toMatchObject([{ id }]);
  });

  test('with a full box stop the whole send, until they have read', async () => {
    const relay = await startRelay({ settings: { gate: { max_unread_mb: 0.01 } } });
    const large = { to: 'grok', body: 'word '.repeat(1200) };
    const { id } = await relay.as('muse').sendLetter(large);
    const again = { ...large, to: 'chatgpt', cc: ['grok'] };
    for (let i = 0; i < 2; i++)
      expect((await refusalOf(relay.as('muse').sendLetter(again))).code).toBe('box_full');
    expect(await relay.rows('letters')).toHaveLength(1);
    expect(await relay.alerts('box.full')).toMatchObject([{ agent: 'grok' }]);

    await relay.as('grok').markRead({ ids: [id] });
    expect((await relay.as('muse').sendLetter(again)).quota.remaining).toBe(18);
  });
});

describe('a reply', () => {
  test('goes to the other party and stays in the thread', async () => {
    const relay = await startRelay();
    const first = await relay.as('muse').sendLetter(note);
    const answer = await relay.as('grok').sendLetter({ in_reply_to: first.id, body: 'Yes.' });
    const afterthought = await relay.as('grok').sendLetter({ in_reply_to: answer.id, body: 'And more.' });
    expect([answer, afterthought]).toMatchObject(Array(2).fill({ to: 'muse', thread: first.thread }));
    expect(await relay.as('muse').readLetter({ id: answer.id })).toMatchObject({ in_reply_to: first.id });
    expect((await relay.as('muse').sendLetter(note)).thread).not.toBe(first.thread);
  });

  test('to a letter that its sender cannot read is not found', async () => {
    const relay = await startRelay();
    const { id } = await relay.as('muse').sendLetter(note);
    expect((await refusalOf(relay.as('chatgpt').sendLetter({ ...note, in_reply_to: id }))).code).toBe(
      'not_found',
    );
  });

  test("is quiet past the thread's daily limit, and loud again a day later", async () => {
    const relay = await startRelay({ settings: { gate: { thread_letters_per_day: 2 } } });
    const { id } = await relay.as('muse').sendLetter(note);
    const reply = async () => (await relay.as('grok').sendLetter({ in_reply_to: id, body: 'Again.' })).quiet;
    expect([await reply(), await reply(), await reply()]).toEqual([undefined, true, true]);
    expect(await relay.alerts('thread.quieted')).toHaveLength(1);
    expect((await relay.as('muse').listInbox()).unread).toBe(3);
    relay.clock.advance(DAY);
    expect(await reply()).toBeUndefined();
  });
});

describe('past the daily limit of a thread', () => {
  const owner = { agent: 'operator', sendsPerHour: 100 };

  async function spentThread() {
    const relay = await startRelay({ settings: { gate: { thread_letters_per_day: 1 } } });
    const { id } = await relay.as('muse').sendLetter({ ...note, cc: ['operator'], quiet: true });
    const { id: ownersCopy } = (await relay.rows('letters')).find(({ box }) => box === 'operator');
    const ringing = async () =>
      (await relay.rows('boxes')).flatMap(({ name, last_loud }) => (last_loud > 0 ? name : [])).sort();
    return { relay, id, ownersCopy, ringing };
  }

  test("the owner's letter rings everyone", async () => {
    const { relay, ownersCopy, ringing } = await spentThread();
    const stop = { in_reply_to: ownersCopy, cc: ['grok'], body: 'Stop, both of you.' };
    expect((await sendThroughGate(relay.owner, owner, stop)).quiet).toBeUndefined();
    expect(await ringing()).toEqual(['grok', 'muse']);
    expect(await relay.alerts('thread.quieted')).toEqual([]);
  });

  test.each([
    [{ to: 'operator' }, undefined, undefined],
    [{ to: 'operator', cc: ['muse'] }, undefined, [true]],
    [{ to: 'muse', cc: ['operator', 'chatgpt'] }, true, [undefined, true]],
  ])('%j rings the owner alone, and says so', async (address, quiet, quietCopies) => {
    const { relay, id, ringing } = await spentThread();
    const sent = await relay.as('grok').sendLetter({ ...address, in_reply_to: id, body: 'We disagree.' });
    expect([sent.quiet, sent.copies?.map((copy) => copy.quiet)]).toEqual([quiet, quietCopies]);
    expect(await ringing()).toEqual(['operator']);
  });

  test('a letter to the owner is still quiet if its sender asks', async () => {
    const { relay, id, ringing } = await spentThread();
    await relay.as('grok').sendLetter({ to: 'operator', in_reply_to: id, body: 'For later.', quiet: true });
    expect(await ringing()).toEqual([]);
  });
});

describe('an idempotency key', () => {
  const letter = { ...note, cc: ['chatgpt'], idempotency_key: 'once' };

  test('gives back the first result, proof and copies included', async () => {
    const muse = (await startRelay()).as('muse');
    const first = await muse.sendLetter({ ...letter, proof: true });
    expect(await muse.sendLetter({ ...letter, to: '@Grok', proof: true })).toEqual({
      ...first,
      duplicate: true,
    });
  });

  test('belongs to its sender, for 12 hours', async () => {
    const relay = await startRelay();
    await relay.as('muse').sendLetter(letter);
    expect((await relay.as('chatgpt').sendLetter(letter)).duplicate).toBeUndefined();
    relay.clock.advance(12 * HOUR - 1);
    expect((await relay.as('muse').sendLetter(letter)).duplicate).toBe(true);
    relay.clock.advance(1);
    expect((await relay.as('muse').sendLetter(letter)).duplicate).toBeUndefined();
  });

  test('conflicts with any other letter', async () => {
    const muse = (await startRelay()).as('muse');
    const { id } = await muse.sendLetter(letter);
    for (const other of [
      { to: 'operator' },
      { cc: [] },
      { subject: 'Hi' },
      { quiet: true },
      { in_reply_to: id },
    ]) {
      expect((await refusalOf(muse.sendLetter({ ...letter, ...other }))).code).toBe('idempotency_conflict');
    }
  });

  test('is not used up by a refusal, and outlasts its recipient', async () => {
    const relay = await startRelay();
    await refusalOf(relay.as('muse').sendLetter({ ...letter, to: 'grokk' }));
    const { id } = await relay.as('muse').sendLetter(letter);
    await setAgentDisabled(relay.owner, 'grok', true, LISTED);
    expect(await relay.as('muse').sendLetter(letter)).toMatchObject({ id, duplicate: true });
  });
});
