import { expect, test } from 'vitest';
import { fakeGithubToken } from '../../../support/secrets.js';
import { BOARD, leaseIn, VERIFIER, WORKER } from '../../support/board.js';
import { startAtBoard } from '../../support/board-console.js';

const THAI = { 'accept-language': 'th' };
const mainButtons = ({ html }) =>
  Array.from(html.matchAll(/class="(?:button )?primary">([^<]*)/g), ([, words]) => words);
const idOf = (page) => page.url.pathname.split('/').at(-1);

async function inBangkok(options) {
  const world = await startAtBoard(options);
  world.me.cookies.set('waxbell_zone', 'Asia%2FBangkok');
  return world;
}

test('an edit changes only what the owner changed, and the history keeps what it replaced', async () => {
  const { me, muse } = await inBangkok();
  const kept = { description: 'One\r\nTwo', due_at: '2031-01-30T20:00:00.000Z' };
  const { id } = await muse.hold({ title: 'Hotle', not_before: '2020-01-01', ...kept });
  const form = await me.get((await me.get(`/board/${id}`)).link('Edit'));
  expect(form.html).toMatch(/value="2031-01-31".*value="2020-01-01T07:00"/s);
  const shown = {
    title: 'Hotle',
    description: kept.description,
    assignee: '',
    priority: 'normal',
    due_at: '2031-01-31',
    not_before: '2020-01-01T07:00',
  };
  expect((await me.press(form, 'Save', shown)).html).toContain('nothing was changed');

  const page = await me.press(form, 'Save', { ...shown, title: 'Hotel', assignee: 'grok', not_before: '' });
  const task = await muse.getTask({ id });
  expect(task).toMatchObject({ title: 'Hotel', assignee: 'grok', status: 'todo', ...kept });
  expect(task.not_before).toBeUndefined();
  expect(page.text).toMatch(/Edited by you .* Before the edit: Title, Assignee, Not before Title Hotle/);

  const stale = await me.press(form, 'Save', { ...shown, title: 'Motel' });
  expect([stale.status, stale.text]).toEqual([400, expect.stringContaining('has changed since')]);
  expect(stale.html).toContain('value="Motel"');
  expect((await me.press(stale, 'Save', { title: '' })).text).toContain('“Title” must have');
});

test("a form that was left open undoes none of the author's edit, even when it is saved again", async () => {
  const { me, muse } = await startAtBoard();
  const id = await muse.add({ title: 'Hotle', description: 'For two.', priority: 'high' });
  const form = await me.get(`/board/${id}/edit`);
  await muse.updateTask({ id, description: 'For three.', priority: 'low' });

  const stale = await me.press(form, 'Save', { title: 'Hotel', description: 'For two.', priority: 'high' });
  const [description] = stale.each('textarea');
  expect([stale.status, description]).toEqual([400, 'For three.']);
  expect(stale.html).toContain('value="Hotel"');
  await me.press(stale, 'Save', { title: 'Hotel', description, priority: 'low' });
  expect(await muse.getTask({ id })).toMatchObject({ title: 'Hotel', description, priority: 'low' });
});

test('the history names an earlier priority in the language of the page', async () => {
  const { me, muse } = await startAtBoard();
  const id = await muse.add({ priority: 'urgent' });
  await muse.updateTask({ id, priority: 'low' });
  expect((await me.get(`/board/${id}`, THAI)).each('dd')).toContain('ด่วน');
});

test('the owner comments on a finished task, and a refused comment comes back in its form', async () => {
  const { relay, me, muse } = await startAtBoard();
  const { id } = await muse.finish();
  const [page, token] = [await me.get(`/board/${id}`), fakeGithubToken()];
  const comment = `ใช้ ${token}`;
  const refused = await me.press(page, 'Add the comment', { comment });
  expect(refused.each('textarea')).toEqual([comment]);
  expect((await me.press(refused, 'Send with those parts redacted', { comment })).text).toMatch(
    /Comments you .* ใช้ \[redacted/,
  );
  expect((await muse.getTask({ id })).comments).toMatchObject([{ by: 'operator' }]);
  expect(await relay.everythingKept()).not.toContain(token);
});

test('an accept is undone until something follows from it, which is said in the language of the page', async () => {
  const { me, muse, owner } = await startAtBoard();
  const { id } = await muse.finish({ needs_review: true });
  const accepted = await me.press(await me.get(`/board/${id}`), 'Accept');
  expect((await me.press(accepted, 'Undo')).html).toContain('back under “In review”');

  const { revision } = await owner(id, 'accept');
  await muse.hold({ depends_on: [id] });
  const refused = await me.post(`/board/${id}`, { action: 'undo', revision }, THAI);
  expect(refused.text).toContain(`เลิกทำกับงาน ${id} ไม่ได้แล้ว เพราะมีผู้เริ่มทำงาน`);
});

test('answering a paused task leads to the button that resumes it, and names no command', async () => {
  const { me, muse, owner } = await startAtBoard();
  const lease = await muse.hold();
  await muse.requestInput({ ...lease, question: 'Tea?', options: ['Yes', 'No'] });
  await owner(lease.id, 'pause');
  const page = await me.press(await me.get('/board/inbox'), 'Yes');
  expect([mainButtons(page), /waxbell task/.test(page.html)]).toEqual([['Resume'], false]);
  await me.press(page, 'Resume');
  expect((await muse.getTask({ id: lease.id })).status).toBe('todo');
});

test('failed work shows why and what it cost in all, and Accept is not its main button', async () => {
  const { me, muse, hand, owner } = await startAtBoard({ agents: { muse: BOARD, hand: WORKER } });
  const [id, claim] = [await muse.add(), await hand.worker()];
  for (const cost_usd of [0.1, 0.2, undefined]) {
    const lease = leaseIn(await claim());
    await hand.reportRun({ ...lease, cost_usd });
    await hand.failTask({ ...lease, reason: 'The disk is full.' });
  }
  const page = await me.get(`/board/${id}`);
  expect(page.text).toContain('Why it failed: The disk is full.');
  expect(page.text).toContain('Total cost $0.30 measured · 1 run of unknown cost');
  expect(mainButtons(page)).toEqual(['Rework…', 'Send it back']);
  await owner(id, 'reopen');
  expect((await me.get(`/board/${id}`)).text).toContain('Total cost $0.30');
});

test.each([
  ['conflict with each other', { merge_conflict: true }],
  ['could not be pushed', { exit_code: 0 }],
])('where commits %s, Accept tries the landing again', async (reason, report) => {
  const { me, muse, ci } = await startAtBoard({
    agents: { muse: BOARD, ci: VERIFIER },
    settings: { projects: { shop: { verify: true, verifiers: ['ci'], land: true } } },
  });
  const [work, merged] = ['a'.repeat(40), 'c'.repeat(40)];
  const check = async (kind, result) =>
    ci.reportCheck({ ...(await ci.claimCheck({ kind })).check, ...result });
  const { id } = await muse.finish({ project: 'shop' }, { commit: work });
  await check('verify', { exit_code: 0 });
  await check('land', report);
  const inbox = await me.get('/board/inbox');
  expect(inbox.text).toMatch(new RegExp(`${reason}.*Accept tries the landing again`));
  expect((await me.press(inbox, 'Accept')).html).toContain('once a verifier has landed');
  await check('land', { landed_commit: merged });
  expect((await me.get(`/board/${id}`)).text).toMatch(new RegExp(`Done Landed .*Landed as ${merged}`));
});

test('the owner makes a weekly task with Buddhist years, finds it under Schedules, and stops it', async () => {
  const { me, muse } = await inBangkok();
  const typed = {
    title: 'รายงานยอดขาย',
    not_before: '2574-01-06T09:00',
    due_at: '2574-01-07',
    every: 'weekly',
  };
  const id = idOf(await me.press(await me.get('/board/new'), 'Add the task', typed));
  expect(await muse.getTask({ id })).toMatchObject({
    repeat: '0 9 * * 1',
    timezone: 'Asia/Bangkok',
    not_before: '2031-01-06T02:00:00.000Z',
    due_at: '2031-01-07T16:59:59.000Z',
  });
  expect((await me.get('/board/schedules', THAI)).text).toContain('ทุกวันจันทร์ เวลา 09:00 น. 6 ม.ค. 2574 09:00');
  const list = await me.get((await me.get('/board')).link('Schedules'));
  expect(list.text).toContain('Every Monday at 09:00');
  expect((await me.press(list, 'Stop the schedule รายงานยอดขาย')).text).toContain('No task repeats');
  expect((await muse.getTask({ id })).status).toBe('dropped');
});

test('a start is in the offset that its own day has', async () => {
  const { me, muse } = await startAtBoard();
  me.cookies.set('waxbell_zone', 'America%2FNew_York');
  const added = await me.post('/board/new', { title: 'Spring', not_before: '2031-03-09T03:30' });
  expect((await muse.getTask({ id: idOf(added) })).not_before).toBe('2031-03-09T07:30:00.000Z');
});

test('a doubtful date or schedule is questioned, in Thai too, and adds nothing', async () => {
  const { relay, me } = await inBangkok();
  const faults = [
    [{ due_at: '0070-01-31' }, '“กำหนดส่งภายในวันที่” ต้องเป็นวันที่ที่มีปีครบสี่หลัก'],
    [{ every: 'daily' }, 'ให้ระบุเวลาเริ่มรอบแรก'],
    [{ every: 'monthly', not_before: '2031-01-31T09:00' }, 'บางเดือนไม่มีวันที่นี้'],
    [{ every: 'daily', repeat: '0 9 * * 1' }, 'อย่างใดอย่างหนึ่ง'],
    [{ repeat: 'mondays' }, '“นิพจน์ cron” ต้องอยู่ในรูปแบบ'],
    [{ every: 'daily', not_before: '2031-01-06T09:00', due_at: '2031-01-01' }, 'ก่อนรอบแรกจะเริ่ม'],
  ];
  for (const [fault, reason] of faults)
    expect((await me.post('/board/new', { title: 'รายงาน', ...fault }, THAI)).text).toContain(reason);
  expect(await relay.rows('tasks')).toEqual([]);
});
