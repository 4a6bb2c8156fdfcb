import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { PAGE_HITS } from '../../../../src/relay/mail/console/search.ts';
import { MAX_LIVE_LETTERS, WINDOW_LETTERS } from '../../../../src/relay/mail/console/thread-window.ts';
import { PAGE_THREADS } from '../../../../src/relay/mail/console/threads.ts';
import { relayWithBell } from '../../../support/bells.js';
import { seedLetters, signedIn, unescaped } from '../../../support/console.js';
import { startRelay } from '../../../support/relay.js';

/** The pages from `path` on, by the link with these words. */
async function pagesFrom(owner, path, onward) {
  const page = await owner.get(path);
  return [page, ...(page.link(onward) ? await pagesFrom(owner, page.link(onward), onward) : [])];
}

const numbersIn = (texts) => texts.map((text) => Number(/.*#(\d+)/.exec(text)[1]));

test('a thread is a conversation with a timeline for each copy, and looking marks nothing read', async () => {
  const { relay, post, markRead } = await relayWithBell({ doorbell: false });
  const owner = await signedIn(relay);
  const id = await post({ subject: 'ทริป', body: 'Question', cc: ['chatgpt'] });
  await relay.advance(2 * SECOND);
  await relay.startDoorbell();
  await relay.advance(3 * MINUTE);
  await markRead(id);
  await relay.as('grok').sendLetter({ in_reply_to: id, body: 'Answer', quiet: true });
  const before = await relay.rows('letters');

  expect((await owner.get('/mail')).each('li')).toEqual([
    'g muse, grok, chatgpt 2 ทริป Answer just now Unread by 2',
  ]);
  expect((await owner.get(`/mail/threads/${id}`)).each('article')).toEqual([
    expect.stringMatching(
      /^m muse to grok · cc chatgpt \S+ Question grok Sent Rung \+2 s Read \+3 min Sealed Raw chatgpt Sent Not rung Unread Sealed Raw Erase Answer$/,
    ),
    expect.stringMatching(/^g grok to muse \S+ Answer Sent Quiet Unread Sealed Raw Erase$/),
  ]);
  const { seal, content } = before.find((letter) => letter.id === id);
  expect((await owner.get(`/mail/letters/${id}`)).each('pre')).toEqual([
    'Question',
    content,
    expect.stringContaining('"from": "muse"'),
    seal,
  ]);
  expect(await relay.rows('letters')).toEqual(before);
});

test('a letter that was read before the next ring is not shown as rung by it', async () => {
  const { relay, post, send, markRead } = await relayWithBell({ doorbell: false });
  const first = await post();
  await markRead(first);
  await relay.advance(MINUTE);
  await relay.startDoorbell();
  const second = await send();
  const owner = await signedIn(relay);
  expect((await owner.get(`/mail/threads/${first}`)).each('ol')).toEqual(['Sent Read +0 ms']);
  expect((await owner.get(`/mail/threads/${second}`)).each('ol')).toEqual(['Sent Rung +0 ms Unread']);
});

test('each thread is listed once, by its newest letter, however threads interleave', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const picks = fc.sample(fc.record({ thread: fc.nat(99), toGrok: fc.boolean() }), { seed: 6, numRuns: 260 });
  const loop = Array.from({ length: 120 }, () => ({ thread: 100, toGrok: true }));
  const all = [...picks.slice(0, 130), ...loop, ...picks.slice(130)].map((pick, number) => ({
    ...pick,
    number,
  }));
  await seedLetters(
    relay,
    all.map(({ thread, toGrok, number }) => ({
      to: toGrok ? 'grok' : 'chatgpt',
      thread: `t${thread}`,
      body: `#${number}`,
    })),
  );

  for (const [path, letters] of [
    ['/mail', all],
    ['/mail?agent=chatgpt', all.filter(({ toGrok }) => !toGrok)],
  ]) {
    const newest = letters.filter((one) => one === letters.findLast(({ thread }) => thread === one.thread));
    const pages = await pagesFrom(owner, path, 'Older threads');
    expect(pages).toHaveLength(Math.ceil(newest.length / PAGE_THREADS));
    expect(numbersIn(pages.flatMap((page) => page.each('li')))).toEqual(
      newest.map(({ number }) => number).reverse(),
    );
  }
});

test('a long thread opens at its end, and its links reach every letter', async () => {
  const relay = await startRelay();
  const numbers = Array.from({ length: 2 * WINDOW_LETTERS + 5 }, (_, number) => number);
  await seedLetters(
    relay,
    numbers.map((number) => ({ thread: 'long', body: `#${number}` })),
  );
  const owner = await signedIn(relay);
  const back = await pagesFrom(owner, '/mail/threads/long', 'Earlier letters');
  const forth = await pagesFrom(owner, back.at(-1).url, 'Later letters');
  expect(numbersIn(back[0].each('article'))).toEqual(numbers.slice(-WINDOW_LETTERS));
  for (const pages of [back, forth])
    expect(new Set(numbersIn(pages.flatMap((page) => page.each('article'))))).toEqual(new Set(numbers));
});

test('a live thread keeps its first letter and gains every new one, up to a bound', async () => {
  const relay = await startRelay();
  const add = (start, count) =>
    seedLetters(
      relay,
      Array.from({ length: count }, (_, index) => ({ thread: 'long', body: `#${start + index}` })),
    );
  const receipts = await add(0, WINDOW_LETTERS + 5);
  const owner = await signedIn(relay);
  const liveUrl = async (path) =>
    `/mail/threads/long${unescaped(/data-live-query="([^"]*)"/.exec((await owner.get(path)).html)[1])}`;
  const urls = [
    await liveUrl('/mail/threads/long'),
    await liveUrl(`/mail/threads/long?at=${receipts.at(-1).id}`),
  ];

  await add(WINDOW_LETTERS + 5, 30);
  for (const url of urls)
    expect(numbersIn((await owner.get(url)).each('article'))).toEqual(
      Array.from({ length: 70 }, (_, at) => at + 5),
    );

  await seedLetters(relay, Array(MAX_LIVE_LETTERS / 2).fill({ thread: 'long', cc: ['chatgpt'], body: '#0' }));
  const full = await owner.get(urls[0]);
  expect([numbersIn(full.each('article'))[0], full.link('Later letters')]).toEqual([5, expect.any(String)]);
});

test('a letter and its copies count once, and no page parts them, erased or not', async () => {
  const relay = await startRelay();
  const group = { thread: 'group', cc: ['chatgpt', 'operator'], body: 'Hello' };
  const receipts = await seedLetters(relay, Array(20).fill(group));
  const owner = await signedIn(relay);
  await owner.post(`/mail/letters/${receipts.at(-1).id}/erase`);
  const page = await owner.get('/mail/threads/group');
  expect(page.text).toContain('· 20 letters');
  expect(page.each('article').map((card) => card.match(/Sealed/g).length)).toEqual(Array(14).fill(3));
});

test('a letter is shown as Markdown with what it forwards, and raw as it was written', async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', subject: 'Plan', body: '- **one**' });
  await relay.as('grok').readLetter({ id });
  const note = await relay.as('grok').sendLetter({ to: 'operator', forward: id, body: 'See `this`' });
  const owner = await signedIn(relay);
  const page = await owner.get(`/mail/threads/${id}`);
  expect([page.each('strong'), page.each('code')]).toEqual([['one', 'one'], ['this']]);
  expect(page.each('article')[0]).toContain('Fetched +0 ms');
  expect(page.each('blockquote')).toEqual([
    expect.stringMatching(/^Forwarded from muse \S+ Original Plan one$/),
  ]);
  expect(page.link('Original')).toBe(`/mail/letters/${id}`);
  expect((await owner.get(`/mail/letters/${note.id}`)).each('pre')[0]).toMatch(
    /^See `this`.* > - \*\*one\*\*$/,
  );
});

test('a hit opens with its match marked, however far down, and the way back is the same search', async () => {
  const relay = await startRelay();
  await seedLetters(relay, [{ body: `${'ก่อนหน้า\n'.repeat(1000)}\n**นํ้า**ท่วม` }]);
  const owner = await signedIn(relay);
  const search = `/mail?${new URLSearchParams({ q: 'น้ำ', agent: 'grok' })}`;
  const page = await owner.get((await owner.get(search)).link('m muse'));
  expect(page.each('mark')).toEqual(['นํ้า']);
  expect(page.link('Search results')).toBe(search);
});

test('the mail pages have no English words of their own in Thai', async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter({ to: 'operator', cc: ['grok'], body: 'สวัสดี' });
  const owner = await signedIn(relay);
  const thai = { 'accept-language': 'th' };
  const paths = [
    '/mail',
    '/mail?q=ก',
    '/box?unread=1',
    `/box/threads/${id}`,
    '/box/write',
    `/mail/letters/${id}/erase`,
  ];
  const pages = await Promise.all([
    ...paths.map((path) => owner.get(path, thai)),
    ...[{ to: '' }, { body: ' ' }, { subject: 'ก'.repeat(201) }, { to: 'nobody' }].map((fields) =>
      owner.post('/box/write', { to: 'grok', body: 'ก', ...fields }, thai),
    ),
  ]);
  const sent = await owner.post('/box/write', { to: 'grok,muse', body: 'ก' }, thai);
  // The redirect is followed in English, so only its flash is in Thai.
  pages.push({ text: sent.each('p')[1] });
  const names = /muse|grok|chatgpt|operator|MiB|Ctrl\+Enter/g;
  expect(pages.flatMap(({ text }) => text.replace(names, '').match(/[a-z]{2,}/gi) ?? [])).toEqual([]);
});

test('a long letter is cut between characters, and is whole on its own page', async () => {
  const relay = await startRelay();
  const body = `x${'😀'.repeat(7000)}END`;
  const { id } = await relay.as('muse').sendLetter({ to: 'grok', subject: 'Long', body });
  const owner = await signedIn(relay);
  const thread = await owner.get(`/mail/threads/${id}`);
  expect(thread.text).toContain('😀 The letter goes on');
  expect((await owner.get(thread.link('The letter goes on'))).each('article')[0]).toContain(body);
});

test('search finds Thai, any letter case and plain characters, marks them, and shows a send once', async () => {
  const relay = await startRelay();
  const [{ id }] = await seedLetters(relay, [
    { subject: 'Éclair', body: `${'ก่อนหน้า '.repeat(40)}ไปเที่ยวกัน`, cc: ['chatgpt'] },
    { to: 'chatgpt', subject: 'Sums', body: 'Is it 100% (a+b)?' },
  ]);
  const owner = await signedIn(relay);
  const search = (q, more) => owner.get(`/mail?${new URLSearchParams({ q, ...more })}`);

  expect((await search('ไป')).each('li')).toEqual([
    expect.stringMatching(/^m muse to grok Éclair ….*ไปเที่ยวกัน/),
  ]);
  for (const [query, marked] of [
    ['éCLAIR', 'Éclair'],
    ['เท', 'เที่'],
    ['่ยว', 'ที่ยว'],
    ['"% (a+"', '% (a+'],
  ])
    expect((await search(query)).each('mark')).toEqual([marked]);
  for (const query of ['salt', '_', '.*']) expect((await search(query)).each('li')).toEqual([]);
  expect((await search('Sums', { agent: 'grok' })).each('li')).toEqual([]);
  expect((await search(` ${id} `)).url.pathname).toBe(`/mail/threads/${id}`);
});

test('the pages of a search hold every hit once', async () => {
  const relay = await startRelay();
  const numbers = Array.from({ length: 2 * PAGE_HITS + 1 }, (_, number) => number);
  await seedLetters(
    relay,
    numbers.flatMap((number) => [{ body: `needle #${number}`, cc: ['chatgpt'] }, { body: 'hay' }]),
  );
  const pages = await pagesFrom(await signedIn(relay), '/mail?q=needle', 'Searched back');
  expect(numbersIn(pages.flatMap((page) => page.each('li')))).toEqual(numbers.reverse());
});

test('a tampered letter is flagged, and its text is only in the raw view, under a warning', async () => {
  const relay = await startRelay();
  const { id } = await relay.as('muse').sendLetter({ to: 'operator', body: 'Pay 100' });
  const [{ content }] = await relay.rows('letters');
  await relay.edit((db) => db.updateTable('letters').set({ content: content.replace('Pay 100', 'Pay 900') }));
  const owner = await signedIn(relay);

  for (const path of ['/mail', '/box', `/box/threads/${id}`]) {
    const { text } = await owner.get(path);
    expect(text).toContain('Seal broken');
    expect(text).not.toMatch(/Pay|Your answer/);
  }
  expect((await owner.get('/mail?q=Pay')).each('li')).toEqual([]);
  expect((await owner.get(`/mail/letters/${id}`)).text).toMatch(/Do not trust it .*Pay 900/);
});

test('an address that names nothing is answered plainly', async () => {
  const relay = await startRelay();
  const owner = await signedIn(relay);
  const missing = [
    '/mail/threads/x',
    '/mail/letters/%00',
    '/mail/letters/%E0%B8',
    '/mail?before=x',
    '/mail?agent=%00',
    '/box/write?in_reply_to=x',
    '/access/revoke/x',
    '/assets/x/seal/..%2Fmain.js',
  ];
  for (const path of missing) expect([path, (await owner.get(path)).status]).toEqual([path, 404]);
  expect((await owner.get(`/mail?q=${'ก'.repeat(201)}`)).text).toContain('at most 200 characters');
  expect((await owner.post('/access/revoke/%00')).status).toBe(404);
});
