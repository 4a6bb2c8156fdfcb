import { expect, test } from 'vitest';
import { DAY, iso, MINUTE } from '../../../../src/platform/clock.ts';
import { BOARD, leaseIn, WORKER } from '../../support/board.js';
import { startAtBoard, stored } from '../../support/board-console.js';

const CREW = { muse: BOARD, grok: BOARD, hand: WORKER };

const titlesOn = (page) =>
  Array.from(page.html.matchAll(/class="card tile".*?<b>(.*?)<\/b>/g), ([, html]) =>
    html.replace(/<[^>]*>/g, ''),
  );

test('overdue and urgent tasks lead a lane however old they are, and the owner can choose another order', async () => {
  const { relay, me } = await startAtBoard();
  const inDays = (days) => iso(relay.clock.now() + days * DAY);
  await stored(relay, [
    { title: 'Overdue', priority: 'low', due_at: inDays(-1) },
    { title: 'Urgent', priority: 'urgent' },
    { title: 'High', priority: 'high', due_at: inDays(9) },
    { title: 'Soon', due_at: inDays(1) },
    ...Array(7).fill({ title: 'Plain' }),
  ]);
  const first = async (query) => titlesOn(await me.get(`/board?${query}`)).slice(0, 4);
  expect(await first('')).toEqual(['Urgent', 'Overdue', 'High', 'Soon']);
  expect(await first('sort=due')).toEqual(['Overdue', 'Soon', 'High', 'Urgent']);
  expect(await first('sort=priority&status=todo')).toEqual(['Urgent', 'High', 'Soon', 'Plain']);
  expect(await first('sort=newest')).toEqual(Array(4).fill('Plain'));
  expect((await me.get('/board?sort=due')).link('Show all')).toBe('/board?sort=due&status=todo');
});

test('Done goes by when it was done, which a later comment does not change', async () => {
  const { relay, me, muse } = await startAtBoard();
  const [older, newer] = [await muse.hold({ title: 'Done last' }), await muse.hold({ title: 'Done first' })];
  for (const lease of [newer, older]) {
    await muse.completeTask({ ...lease, outcome: 'ok' });
    await relay.advance(MINUTE);
  }
  await muse.updateTask({ id: newer.id, comment: 'Thanks' });
  expect(titlesOn(await me.get('/board'))).toEqual(['Done last', 'Done first']);
});

test('the agent filter finds what an agent is assigned, holds, did or gave back', async () => {
  const { me, muse, grok } = await startAtBoard();
  await muse.add({ title: 'Assigned', assignee: 'grok' });
  await grok.hold({ title: 'Held' });
  await grok.finish({ title: 'Did' });
  const given = await grok.hold({ title: 'Gave back' });
  await grok.releaseTask(given);
  await muse.take(given.id);
  await grok.add({ title: 'Only added' });
  const page = await me.get('/board?agent=grok');
  expect(titlesOn(page)).toEqual(['Gave back', 'Held', 'Assigned', 'Did']);
  expect(page.each('li').at(-1)).toContain('work by grok');
});

test('a search takes words in any order, marks them, and pages without a gap', async () => {
  const { relay, me } = await startAtBoard();
  const titles = Array.from({ length: 70 }, (_, index) => `${index % 2 ? 'จองโรงแรม' : 'อื่น'} Café ${index}`);
  await stored(
    relay,
    titles.map((title) => ({ title })),
  );
  const first = await me.get(`/board?${new URLSearchParams({ q: 'CAFÉ โรงเเรม' })}`);
  const second = await me.get(first.link('More tasks'));
  expect([first, second].flatMap(titlesOn)).toEqual(titles.filter((_, index) => index % 2).reverse());
  expect(first.html).toContain('จอง<mark>โรงแรม</mark> <mark>Café</mark>');
});

test('a tile says why its task waits, in either language', async () => {
  const { me, muse } = await startAtBoard({ agents: CREW });
  const needed = await muse.add({ title: 'VAT', required_labels: ['gpu'] });
  await muse.add({ title: 'Bill', depends_on: [needed] });
  expect((await me.get('/board')).each('li')).toEqual([
    expect.stringContaining('Bill It depends on “VAT”.'),
    expect.stringContaining('VAT No worker online has the labels: gpu.'),
  ]);
  expect((await me.get('/board', { 'accept-language': 'th' })).text).toContain(
    'ไม่มีเวิร์กเกอร์ที่ออนไลน์มีป้ายกำกับ gpu',
  );
});

test('the task of a worker that has stopped reporting is not shown as plainly Doing', async () => {
  const { relay, me, muse, hand } = await startAtBoard({ agents: CREW });
  const id = await muse.add();
  const lease = leaseIn(await (await hand.worker())());
  expect((await me.get('/board')).text).not.toContain('Out of contact');
  const [{ body }] = await relay.rows('tasks');
  await relay.advance(3 * JSON.parse(body).run.contact_every + 1);
  expect((await muse.getTask({ id })).status).toBe('doing');
  expect((await me.get('/board')).each('li')[0]).toContain('Out of contact');
  const { text } = await me.get(`/board/${id}`);
  expect(text).toMatch(/Out of contact hand may have stopped/);
  expect(text).not.toContain('Doing');
  await hand.reportRun({ ...lease, process: 'alive' });
  expect((await me.get('/board')).text).not.toContain('Out of contact');
});
