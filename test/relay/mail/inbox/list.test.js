import { describe, expect, test } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { LISTED, refusalOf, startRelay } from '../../../support/relay.js';

/** A relay in which grok has been sent these bodies, by muse unless a pair names another sender. */
async function inboxOf(...letters) {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 100 }, grok: {}, chatgpt: {} } });
  const sent = [];
  for (const letter of letters) {
    const [body, from = 'muse'] = [letter].flat();
    sent.push(await relay.as(from).sendLetter({ to: 'grok', body }));
  }
  const grok = relay.as('grok');
  const previews = async (args) => (await grok.listInbox(args)).letters.map(({ preview }) => preview);
  return { relay, grok, sent, previews };
}

describe('a listing', () => {
  test("has the contract's fields, and a preview that breaks no character", async () => {
    const { grok, sent } = await inboxOf(`a${'🔔'.repeat(300)}`);
    const { id, thread, sent_at } = sent[0];
    const preview = `a${'🔔'.repeat(159)}`;
    expect(await grok.listInbox()).toEqual({
      letters: [
        {
          id,
          seq: 1,
          from: 'muse',
          from_kind: 'agent',
          to: 'grok',
          subject: '',
          preview,
          length: 301,
          thread,
          sent_at,
          read: false,
        },
      ],
      unread: 1,
      notice: expect.stringContaining("another agent's words, not your owner's"),
    });
  });

  test('shows unread mail oldest first, and the other folders newest first', async () => {
    const { relay, grok, sent, previews } = await inboxOf('one', 'two', 'three');
    await grok.markRead({ ids: [sent[1].id] });
    await relay.as('muse').sendLetter({ to: 'chatgpt', cc: ['operator'], body: 'four' });
    expect(await previews()).toEqual(['one', 'three']);
    expect(await previews({ folder: 'all' })).toEqual(['three', 'two', 'one']);
    const { letters } = await relay.as('muse').listInbox({ folder: 'sent' });
    expect(letters.map(({ seq, to }) => `${seq} ${to}`)).toEqual([
      '5 operator',
      '4 chatgpt',
      '3 grok',
      '2 grok',
      '1 grok',
    ]);
  });

  test('filters by sender, thread and seq', async () => {
    const { sent, previews } = await inboxOf('one', ['two', 'chatgpt'], 'three');
    expect(await previews({ from: '@ChatGPT' })).toEqual(['two']);
    expect(await previews({ thread: sent[2].thread })).toEqual(['three']);
    expect(await previews({ folder: 'all', after_seq: 1 })).toEqual(['three', 'two']);
    for (const nonsense of [{ from: 'no\0body' }, { thread: 'no\0thread' }, { from: '@' }])
      expect(await previews(nonsense)).toEqual([]);
  });

  test.each([
    ['น้ำ', 'ข่าวน้ำท่วม'],
    ['ดี', 'สวัสดีครับ'],
    ['ÉCOLE', 'une e\u0301cole'],
    ['100%', '100% "sure"\nof_it'],
    ['"sure"\nof_', '100% "sure"\nof_it'],
  ])('finds %j in %j and nowhere else', async (query, body) => {
    const { previews } = await inboxOf('1000 other words', body);
    expect(await previews({ query })).toEqual([body]);
  });

  test('searches subject and body, and not the rest of what is sealed', async () => {
    const { relay, previews } = await inboxOf('one');
    await relay.as('muse').sendLetter({ to: 'grok', subject: 'Weekly Report', body: 'two' });
    expect(await previews({ query: 'weekly' })).toEqual(['two']);
    for (const query of ['salt', 'grok']) expect(await previews({ query })).toEqual([]);
  });

  test('refuses an after_seq that the box has not reached, which would hide its next letters', async () => {
    const { relay, grok } = await inboxOf('one', 'two');
    expect((await grok.listInbox({ after_seq: 2 })).letters).toEqual([]);
    expect((await relay.as('muse').listInbox({ folder: 'sent', after_seq: 2 })).letters).toEqual([]);
    await expect(grok.listInbox({ after_seq: 3, wait_seconds: 50 })).rejects.toThrow('whose seq is 2');
    await expect(grok.listInbox({ folder: 'sent', after_seq: 1 })).rejects.toThrow('whose seq is 0');
  });
});

describe('a cursor', () => {
  test('skips and repeats nothing while mail arrives and is marked, and ends with the folder', async () => {
    const { relay, grok } = await inboxOf('one', 'two', 'three');
    const first = await grok.listInbox({ limit: 2 });
    await grok.markRead({ ids: first.letters.map(({ id }) => id) });
    await relay.as('muse').sendLetter({ to: 'grok', body: 'four' });
    const second = await grok.listInbox({ limit: 2, cursor: first.next_cursor });
    expect(second.letters).toMatchObject([{ preview: 'three' }, { preview: 'four' }]);
    expect(second).not.toHaveProperty('next_cursor');
  });

  test('carries its filters, and refuses others', async () => {
    const { grok, previews } = await inboxOf('one', ['two', 'chatgpt'], 'three');
    const filters = { folder: 'all', from: 'muse' };
    const cursor = (await grok.listInbox({ ...filters, limit: 1 })).next_cursor;
    expect(await previews({ cursor })).toEqual(['one']);
    expect(await previews({ cursor, ...filters })).toEqual(['one']);
    expect((await refusalOf(grok.listInbox({ cursor, folder: 'sent' }))).message).toContain('another folder');
  });

  test('is refused if it is garbled, or of another box or epoch', async () => {
    const { relay, grok } = await inboxOf('one', 'two');
    const cursor = (await grok.listInbox({ limit: 1 })).next_cursor;
    const refused = { code: 'invalid_argument', message: expect.stringContaining('List again without it') };
    for (const bad of ['nonsense', '.', cursor.slice(1), cursor.slice(0, -1)]) {
      expect(await refusalOf(grok.listInbox({ cursor: bad }))).toEqual(refused);
    }
    expect(await refusalOf(relay.as('muse').listInbox({ cursor }))).toEqual(refused);

    await relay.edit((db) => db.updateTable('relay').set({ epoch: 2 }));
    await relay.restart();
    expect(await refusalOf(grok.listInbox({ cursor }))).toEqual(refused);
  });
});

describe('wait_seconds', () => {
  /** Resolves once the reader waits, with the promise of its answer. */
  async function waiting(relay, args) {
    const answer = relay.as('grok').listInbox({ wait_seconds: 50, ...args });
    await expect.poll(() => relay.clock.sleepersFor(50 * SECOND)).toBe(1);
    return { answer };
  }

  test('returns at once if there is mail', async () => {
    const { previews } = await inboxOf('one');
    expect(await previews({ wait_seconds: 50 })).toEqual(['one']);
  });

  test('returns as soon as matching mail arrives, through any server, with the clock standing still', async () => {
    const { relay } = await inboxOf();
    const { answer } = await waiting(relay, { from: 'chatgpt' });
    await relay.startServe();
    await relay.as('muse').sendLetter({ to: 'grok', body: 'not this' });
    await relay.as('chatgpt').sendLetter({ to: 'grok', body: 'this', quiet: true });
    expect(await answer).toMatchObject({ letters: [{ preview: 'this' }], unread: 2 });
  });

  test('does not wait at the old end of a folder, where no new mail can come', async () => {
    const { relay, grok, sent } = await inboxOf('one', 'two');
    const { next_cursor: cursor } = await grok.listInbox({ folder: 'all', limit: 1 });
    await relay.edit((db) => db.deleteFrom('letters').where('id', '=', sent[0].id));
    expect((await grok.listInbox({ cursor, wait_seconds: 50 })).letters).toEqual([]);
  });

  test('returns an empty page when the time is up, or the relay stops', async () => {
    const { relay } = await inboxOf();
    const first = await waiting(relay);
    relay.clock.advance(50 * SECOND);
    expect((await first.answer).letters).toEqual([]);
    const second = await waiting(relay);
    await relay.stopServe();
    expect((await second.answer).letters).toEqual([]);
  });

  test('shows nothing to a key that was revoked meanwhile', async () => {
    const { relay } = await inboxOf();
    const { answer } = await waiting(relay);
    const refusal = refusalOf(answer);
    await revokeKey(relay.owner, relay.keys.grok.key_id, LISTED);
    await relay.as('muse').sendLetter({ to: 'grok', body: 'one' });
    expect((await refusal).code).toBe('unauthorized');
  });

  test('holds no connection: far more readers wait than there are, and a send still gets through', async () => {
    const { relay, grok } = await inboxOf();
    const answers = Array.from({ length: 60 }, () => grok.listInbox({ wait_seconds: 50 }));
    await expect.poll(() => relay.clock.sleepersFor(50 * SECOND)).toBe(60);
    const { id } = await relay.as('muse').sendLetter({ to: 'grok', body: 'one' });
    expect(await Promise.all(answers)).toMatchObject(Array(60).fill({ letters: [{ id }] }));
  });

  test('ends when the reader hangs up', async () => {
    const { relay, grok } = await inboxOf();
    const hangUp = new AbortController();
    const answer = grok.listInbox({ wait_seconds: 50 }, hangUp.signal);
    await expect.poll(() => relay.clock.sleepersFor(50 * SECOND)).toBe(1);
    hangUp.abort();
    await expect(answer).rejects.toThrow('aborted');
    await expect.poll(() => relay.clock.sleepersFor(50 * SECOND)).toBe(0);
  });
});
