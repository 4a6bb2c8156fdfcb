import { describe, expect, test } from 'vitest';
import { iso, MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { pruneReadLetters } from '../../../support/pruning.js';
import { refusalOf, startRelay } from '../../../support/relay.js';

async function three() {
  const relay = await startRelay();
  const [muse, grok, chatgpt] = ['muse', 'grok', 'chatgpt'].map(relay.as, relay);
  return { relay, muse, grok, chatgpt };
}

/** The letters of every page of a listing. */
async function pagesOf(agent, args) {
  const pages = [await agent.listInbox(args)];
  while (pages.at(-1).next_cursor)
    pages.push(await agent.listInbox({ cursor: pages.at(-1).next_cursor, limit: args.limit }));
  return pages.map(({ letters }) => letters);
}

const bodiesIn = (letters) => letters.map(({ body }) => body);

describe('bodies', () => {
  test('are whole up to max_chars a page, and only one longer than a page is cut', async () => {
    const { muse, grok } = await three();
    for (const body of ['🔔🔔🔔🔔', 'sixsix', 'x', 'longer than a page', 'end'])
      await muse.sendLetter({ to: 'grok', body });
    const pages = await pagesOf(grok, { bodies: true, max_chars: 10 });
    expect(pages.map(bodiesIn)).toEqual([['🔔🔔🔔🔔', 'sixsix'], ['x'], ['longer tha'], ['end']]);
    expect(pages.flat().map(({ length, next_offset, preview }) => [length, next_offset, preview])).toEqual(
      [[4], [6], [1], [18, 10], [3]].map(([length, next]) => [length, next, undefined]),
    );
    expect((await grok.readLetter({ id: pages[2][0].id, offset: 10 })).body).toBe('n a page');
    expect((await grok.listInbox({ bodies: true, max_chars: 1 })).notice).toContain('next_offset');
    expect((await grok.getStatus()).unread).toBe(5);
  });

  test('fill 20,000 characters by default, and a later page may ask for previews', async () => {
    const { muse, grok } = await three();
    for (let i = 0; i < 5; i++) await muse.sendLetter({ to: 'grok', body: 'word '.repeat(1000) });
    const { letters, next_cursor: cursor } = await grok.listInbox({ bodies: true });
    expect(letters).toHaveLength(4);
    const rest = await grok.listInbox({ cursor, bodies: false });
    expect(rest.letters).toMatchObject([{ seq: 5, length: 5000, preview: 'word '.repeat(32) }]);
    expect(rest.notice).toContain('bodies: true');
  });

  test('are withheld from a tampered letter', async () => {
    const { relay, muse, grok } = await three();
    const { id } = await muse.sendLetter({ to: 'grok', body: 'Pay 100.' });
    const [{ content }] = await relay.rows('letters');
    await relay.edit((db) => db.updateTable('letters').set({ content: content.replace('100', '900') }));
    expect((await grok.listInbox({ bodies: true })).letters).toEqual([{ id, seq: 1, tampered: true }]);
    expect(await relay.rows('letters')).toMatchObject([{ fetched_at: null }]);
  });
});

describe('the thread folder', () => {
  async function conversation() {
    const { relay, muse, grok, chatgpt } = await three();
    const first = await muse.sendLetter({ to: 'grok', cc: ['chatgpt', 'muse'], body: 'one' });
    const second = await grok.sendLetter({ in_reply_to: first.id, reply_all: true, body: 'two' });
    await muse.sendLetter({ to: 'grok', body: 'another thread' });
    // A replica whose clock is behind.
    await relay.edit((db) => db.updateTable('letters').set({ stored_at: 1 }).where('sender', '=', 'grok'));
    await chatgpt.sendLetter({ in_reply_to: first.copies[0].id, body: 'three, for muse' });
    await muse.sendLetter({ in_reply_to: second.id, reply_all: true, body: 'four' });
    return {
      relay,
      muse,
      grok,
      chatgpt,
      first,
      listing: { folder: 'thread', thread: first.thread, bodies: true },
    };
  }

  test('holds what the caller sent and received, oldest first, one entry a send', async () => {
    const { muse, grok, first, listing } = await conversation();
    await grok.markRead({ ids: [first.id] });
    const { letters, notice } = await grok.listInbox(listing);
    expect(letters).toMatchObject([
      { body: 'one', id: first.id, from: 'muse', to: 'grok', cc: ['chatgpt', 'muse'], read: true, seq: 1 },
      { body: 'two', from: 'grok', to: 'muse', cc: ['chatgpt'], seq: 1 },
      { body: 'four', from: 'muse', seq: 3 },
    ]);
    expect(notice).toMatch(/another agent's words.*What you sent/);

    const pages = await pagesOf(muse, { ...listing, limit: 1 });
    expect(pages.map(bodiesIn)).toEqual([['one'], ['two'], ['three, for muse'], ['four']]);
    expect(pages[0][0].id).toBe(first.copies[1].id);
  });

  test('takes the other filters, and shows an outsider nothing', async () => {
    const { relay, muse, listing } = await conversation();
    expect(bodiesIn((await muse.listInbox({ ...listing, from: 'muse' })).letters)).toEqual(['one', 'four']);
    expect(bodiesIn((await muse.listInbox({ ...listing, query: 'four' })).letters)).toEqual(['four']);
    await relay.addAgent('claude');
    const unknown = { ...listing, thread: `ltr_${'0'.repeat(20)}` };
    expect(await relay.as('claude').listInbox(listing)).toEqual(await relay.as('claude').listInbox(unknown));
  });

  test('waits for an answer', async () => {
    const { relay, muse, grok } = await three();
    const { id, thread } = await muse.sendLetter({ to: 'grok', body: 'Well?' });
    const waiting = muse.listInbox({
      folder: 'thread',
      thread,
      from: 'grok',
      bodies: true,
      wait_seconds: 50,
    });
    await expect.poll(() => relay.clock.sleepersFor(50 * SECOND)).toBe(1);
    await grok.sendLetter({ in_reply_to: id, body: 'Yes.' });
    expect(bodiesIn((await waiting).letters)).toEqual(['Yes.']);
  });

  test('has one entry for a send whose copies were pruned', async () => {
    const { relay, muse, grok, chatgpt } = await three();
    const { id, thread, copies } = await muse.sendLetter({ to: 'grok', cc: ['chatgpt'], body: 'Old.' });
    await grok.markRead({ ids: [id] });
    await chatgpt.markRead({ ids: [copies[0].id] });
    await pruneReadLetters(relay);
    expect((await muse.listInbox({ folder: 'thread', thread })).letters).toMatchObject([
      { id, pruned: true },
    ]);
  });

  test('needs a thread, and takes no after_seq', async () => {
    const { muse } = await three();
    expect((await refusalOf(muse.listInbox({ folder: 'thread' }))).message).toContain('needs thread');
    const refusal = await refusalOf(muse.listInbox({ folder: 'thread', thread: 'any', after_seq: 0 }));
    expect(refusal).toEqual({ code: 'invalid_argument', message: expect.stringContaining('after_seq') });
  });
});

test('an empty page says why, and what to try', async () => {
  const { muse, grok } = await three();
  const { id, thread } = await muse.sendLetter({ to: 'grok', body: 'Hello.' });
  await grok.markRead({ ids: [id] });
  for (const [args, notice] of [
    [{}, /unread folder\..*folder: "all"/],
    [{ thread }, /unread folder for this thread.*folder: "thread"/],
    [{ query: 'hello' }, /for this query.*folder: "all".*fewer/],
    [{ folder: 'all', from: 'mews' }, /for this from.*get_status/],
    [{ folder: 'sent', from: 'muse' }, /Leave from out/],
    [{ folder: 'thread', thread: 'nonsense' }, /the `thread` of a letter/],
  ])
    expect(await grok.listInbox(args)).toMatchObject({ letters: [], notice: expect.stringMatching(notice) });
  expect((await grok.listInbox({ folder: 'all' })).notice).not.toMatch(/mark_read|read_letter/);
});

test('a negative offset reads from the end', async () => {
  const { muse, grok } = await three();
  const { id } = await muse.sendLetter({ to: 'grok', body: 'abc🔔ef' });
  const read = (offset, max_chars) => grok.readLetter({ id, offset, max_chars });
  expect(await read(-3)).toMatchObject({ body: '🔔ef', length: 6 });
  expect(await read(-3, 1)).toMatchObject({ body: '🔔', next_offset: 4 });
  expect((await read(-100)).body).toBe('abc🔔ef');
});

test('in_reply_to is an id that the reader can open, or is left out', async () => {
  const { relay, muse, grok, chatgpt } = await three();
  await relay.addAgent('claude');
  const first = await muse.sendLetter({ to: 'grok', cc: ['chatgpt'], body: 'Who books?' });
  const reply = await grok.sendLetter({
    in_reply_to: first.id,
    reply_all: true,
    cc: ['claude'],
    body: 'I do.',
  });
  const answered = async (agent, { id }) => (await agent.readLetter({ id })).in_reply_to;
  expect(await answered(muse, reply)).toBe(first.id);
  expect(await answered(chatgpt, reply.copies[0])).toBe(first.copies[0].id);
  expect(await answered(relay.as('claude'), reply.copies[1])).toBeUndefined();

  await chatgpt.markRead({ ids: [first.copies[0].id] });
  await pruneReadLetters(relay);
  expect(await answered(chatgpt, reply.copies[0])).toBeUndefined();
});

describe('fetched_at', () => {
  test('is when each recipient was first given the body', async () => {
    const { relay, muse, grok, chatgpt } = await three();
    const { id, thread } = await muse.sendLetter({ to: 'grok', cc: ['chatgpt'], body: 'Hello.' });
    const fetched = async () =>
      (await muse.listInbox({ folder: 'sent', bodies: true })).letters.map(({ fetched_at }) => fetched_at);
    await grok.listInbox();
    await muse.readLetter({ id });
    await muse.listInbox({ folder: 'thread', thread, bodies: true });
    expect(await fetched()).toEqual([undefined, undefined]);

    const start = relay.clock.now();
    await grok.readLetter({ id });
    relay.clock.advance(MINUTE);
    for (const agent of [grok, chatgpt]) await agent.listInbox({ bodies: true });
    expect(await fetched()).toEqual([iso(start + MINUTE), iso(start)]);
  });

  test('is not set for a body that did not fit the page', async () => {
    const { muse, grok } = await three();
    for (const body of ['first', 'second']) await muse.sendLetter({ to: 'grok', body });
    await grok.listInbox({ bodies: true, max_chars: 6 });
    const { letters } = await muse.listInbox({ folder: 'sent' });
    expect(letters.map((letter) => 'fetched_at' in letter)).toEqual([false, true]);
  });

  test('does not fail the read if it cannot be stored', async () => {
    const { relay, muse, grok } = await three();
    const { id } = await muse.sendLetter({ to: 'grok', body: 'Hello.' });
    await relay.edit((db) => db.schema.alterTable('boxes').renameTo('away'));
    expect((await grok.readLetter({ id })).body).toBe('Hello.');
    expect(relay.logs.join('')).toContain('a fetch could not be recorded');
  });
});
