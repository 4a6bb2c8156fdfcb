import axe from 'axe-core';
import { expect, test } from 'vitest';
import { DAY, iso, MINUTE } from '../../../../src/platform/clock.ts';
import { useQuickConsolePages } from '../../../support/console-forms.js';
import { leaseIn, startBoard, WORKER } from '../../support/board.js';
import { stored } from '../../support/board-console.js';
import { CORE, contested, MEMBERS, membersOf } from '../../support/council.js';

const open = useQuickConsolePages();

/** Two hundred tasks, with one in each state that has a page of its own. Gives the paths to look at. */
async function busyBoard() {
  const member = { toolsets: ['mail', 'board', 'council'] };
  const { relay, owner, muse, grok, hand } = await startBoard({
    agents: { ...Object.fromEntries(MEMBERS.map((name) => [name, member])), hand: WORKER },
    settings: { teams: { core: CORE } },
  });
  const [failed, claim] = [await muse.add({ title: 'Fix the VAT rounding' }), await hand.worker()];
  for (const cost_usd of [0.12, 0.3, undefined]) {
    const lease = leaseIn(await claim());
    await hand.reportRun({ ...lease, cost_usd });
    await hand.failTask({ ...lease, reason: 'The tests failed.', output: '1 failed: cart' });
  }
  await muse.updateTask({ id: failed, priority: 'high', comment: 'ลูกค้ารออยู่' });
  await muse.add({ title: 'Rebuild the search index' });
  await claim();
  await grok.finish({ title: 'จองโรงแรมที่เชียงใหม่' });
  await grok.finish({ needs_review: true }, { next_step: 'Publish it' });
  const paused = await grok.hold({ title: 'ต่ออายุโดเมน' });
  await grok.requestInput({ ...paused, question: 'ต่อกี่ปีดี', options: ['1 ปี', '3 ปี'] });
  await owner(paused.id, 'pause');
  await muse.add({ title: 'รายงานยอดขาย', repeat: '0 9 * * 1', timezone: 'Asia/Bangkok' });
  const team = membersOf(relay);
  const decision = await team.grok.resolve(await contested(team, { binding: true }));
  await stored(
    relay,
    Array.from({ length: 193 }, (_, index) => ({
      title: index % 2 ? `ตรวจใบแจ้งหนี้ของลูกค้ารายที่ ${index}` : `Translate chapter ${index} of the manual`,
      priority: index % 97 === 0 ? 'urgent' : undefined,
      due_at: index % 40 === 1 ? iso(relay.clock.now() + (index / 40 - 1) * DAY) : undefined,
      depends_on: index % 3 === 1 ? [failed] : undefined,
    })),
  );
  await relay.advance(2 * MINUTE);
  const board = [
    '',
    '?agent=grok',
    '/inbox',
    '/schedules',
    '/workers',
    '/new',
    `/${failed}`,
    `/${failed}/edit`,
    `/${paused.id}`,
  ];
  return {
    relay,
    paths: [...board.map((path) => `/board${path}`), '/council', `/council/${decision.decision_id}`],
  };
}

test('with 200 tasks, on a phone and in Thai, the pages fit and axe finds nothing serious', async () => {
  const { relay, paths } = await busyBoard();
  const width = 390;
  const page = await open(relay, { locale: 'th', viewport: { width, height: 844 }, hasTouch: true });
  for (const path of paths) {
    expect((await page.goto(path)).status()).toBe(200);
    await page.evaluate(() => document.getAnimations().map((animation) => animation.finish()));
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() =>
      globalThis.axe.run({ rules: { 'target-size': { enabled: true } } }),
    );
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    expect.soft([path, serious.map(({ id, nodes }) => `${id} ${nodes[0].html}`)]).toEqual([path, []]);
    expect
      .soft([path, await page.evaluate(() => document.documentElement.scrollWidth)])
      .toEqual([path, width]);
  }
}, 200_000);
