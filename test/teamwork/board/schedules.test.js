import { expect, test } from 'vitest';
import { CronCalendar } from '../../../src/platform/chores/calendar.ts';
import { DAY, HOUR, MINUTE } from '../../../src/platform/clock.ts';
import { setAgentDisabled } from '../../../src/relay/access/agents.ts';
import { endSchedule, listSchedules } from '../../../src/teamwork/board/schedules/manage.ts';
import { LISTED, refusalOf } from '../../support/relay.js';
import { startBoard } from '../support/board.js';

const WEEK = 7 * DAY;
const REPORT = { title: 'Sales report', assignee: 'grok', repeat: '0 9 * * 1', timezone: 'Asia/Bangkok' };

/** A board whose clock stands at the first occurrence of `request`, which grok has finished. */
async function afterFirst(request, settings) {
  const board = await startBoard({ settings });
  const { relay, muse, grok } = board;
  const first = await muse.createTask({ ...REPORT, ...request });
  await relay.advance(Date.parse(first.not_before) - relay.clock.now());
  const finish = async (id) => grok.completeTask({ ...(await grok.take(id)), outcome: 'Sent' });
  await finish(first.id);
  const occurrences = async () => (await muse.searchTasks({ query: 'Sales' })).tasks.reverse();
  return { ...board, first, finish, occurrences };
}

test('a task cannot start before not_before, and its assignee is woken then', async () => {
  const { relay, muse, grok } = await startBoard();
  const id = await muse.add({
    assignee: 'grok',
    not_before: new Date(relay.clock.now() + HOUR).toISOString(),
  });
  expect((await refusalOf(grok.startTask({ id }))).message).toContain('cannot be started before');
  expect([(await grok.getMyWork()).assigned, await grok.notices()]).toEqual([[], []]);
  await relay.advance(HOUR);
  expect(await grok.notices()).toEqual(['Task assigned']);
  expect((await grok.startTask({ id })).task.status).toBe('doing');
});

test('a Buddhist year is understood', async () => {
  const { muse } = await startBoard();
  expect(await muse.createTask({ title: 'A', due_at: '2571-02-29', not_before: '2571-02-28' })).toMatchObject(
    {
      due_at: '2028-02-29T23:59:59.000Z',
      not_before: '2028-02-28T00:00:00.000Z',
    },
  );
});

test('every Monday at 09:00 in Bangkok makes one task, with two replicas and through a restart', async () => {
  const { relay, grok, first, finish, occurrences } = await afterFirst();
  expect(new Date(first.not_before).toUTCString()).toMatch(/^Mon.* 02:00:00 GMT/);
  await relay.startServe();
  await relay.advance(WEEK - MINUTE);
  expect(await occurrences()).toHaveLength(1);
  await relay.advance(MINUTE);
  await relay.restart();
  await relay.settle();
  const [, second, ...more] = await occurrences();
  expect([Date.parse(second.not_before) - Date.parse(first.not_before), more]).toEqual([WEEK, []]);
  expect(await grok.notices()).toEqual(['Task assigned', 'Task assigned']);

  await relay.advance(2 * WEEK + DAY);
  await finish(second.id);
  await relay.advance(DAY);
  expect(await occurrences()).toHaveLength(2);
});

test('after downtime one is made, which is as far from its due time as the first was', async () => {
  const { relay, muse, first, occurrences } = await afterFirst({ due_at: '2099-01-01' });
  await relay.stopServe();
  await relay.advance(5 * WEEK + DAY);
  await relay.startServe();
  await relay.settle();
  const [, second, ...more] = await occurrences();
  expect([Date.parse(second.due_at) - Date.parse(first.due_at), more]).toEqual([5 * WEEK, []]);
  expect((await muse.getMyWork()).delegated).toMatchObject([{ id: second.id }]);
});

test("an occurrence waits for its author's hourly limit, and then counts against it", async () => {
  const { relay, muse, occurrences } = await afterFirst({}, { board: { tasks_per_hour: 1 } });
  await relay.advance(WEEK - MINUTE);
  await muse.add();
  await relay.advance(MINUTE);
  expect(await occurrences()).toHaveLength(1);
  await relay.advance(HOUR);
  expect(await occurrences()).toHaveLength(2);
  expect((await refusalOf(muse.add())).code).toBe('quota_exceeded');
});

test('a disabled author gets no occurrence', async () => {
  const { relay, grok } = await afterFirst();
  await setAgentDisabled(relay.owner, 'muse', true, LISTED);
  await relay.advance(WEEK);
  expect((await grok.searchTasks()).tasks).toHaveLength(1);
});

test('the owner lists a schedule, skips one occurrence by dropping it, and stops it by any of its tasks', async () => {
  const { relay, owner, first, occurrences } = await afterFirst();
  const next_at = new Date(relay.clock.now() + WEEK).toISOString();
  expect(await listSchedules(relay.owner)).toMatchObject([{ id: first.id, repeat: '0 9 * * 1', next_at }]);
  await relay.advance(WEEK);
  expect((await owner((await occurrences())[1].id, 'drop')).warning).toContain('task stop');
  await relay.advance(WEEK);
  await endSchedule(relay.owner, first.id);
  await owner((await occurrences())[2].id, 'drop');
  await relay.advance(WEEK);
  expect([await listSchedules(relay.owner), (await occurrences()).length]).toEqual([[], 3]);
  expect((await refusalOf(endSchedule(relay.owner, first.id))).code).toBe('not_found');
});

test("the author's cancel stops the schedule, also between occurrences", async () => {
  const { relay, muse, first, occurrences } = await afterFirst();
  expect((await muse.updateTask({ id: first.id, cancel: true })).repeat).toBeUndefined();
  await relay.advance(WEEK);
  expect(await occurrences()).toMatchObject([{ status: 'done' }]);
});

test("undoing the author's cancel starts the schedule again", async () => {
  const { relay, muse, owner } = await startBoard();
  const id = await muse.add(REPORT);
  await muse.updateTask({ id, cancel: true });
  await owner(id, 'undo');
  expect(await listSchedules(relay.owner)).toMatchObject([{ id }]);
});

test.each(['forward', 'back'])(
  'moving one occurrence %s does not move the due time of the next',
  async (way) => {
    const { relay, muse, owner } = await startBoard();
    const first = await muse.createTask({ ...REPORT, due_at: '2099-01-01' });
    const not_before = new Date(Date.parse(first.not_before) + DAY).toISOString();
    await muse.updateTask({ id: first.id, ...(way === 'back' ? { not_before } : { clear: ['not_before'] }) });
    await owner(first.id, 'drop');
    await relay.advance(Date.parse(not_before) + WEEK - relay.clock.now());
    const [next] = (await muse.searchTasks({ query: 'Sales' })).tasks;
    const lateness = (task) => Date.parse(task.due_at) - Date.parse(task.not_before);
    expect([next.id === first.id, lateness(next)]).toEqual([false, lateness(first)]);
  },
);

test('a schedule that cannot work is refused with its cause', async () => {
  const { muse } = await startBoard();
  const causes = [
    [{ repeat: 'every Monday' }, 'cron expression'],
    [{ timezone: 'Bangkok' }, 'time zone'],
    [{ repeat: undefined }, 'only for repeat'],
    [{ parent: await muse.add() }, 'cannot have a parent'],
    [{ due_at: '2020-01-01' }, 'first occurrence'],
  ];
  for (const [request, cause] of causes)
    expect((await refusalOf(muse.createTask({ ...REPORT, ...request }))).message).toContain(cause);
});

test.each([
  ['0 9 * * 1', 'Asia/Bangkok', '2027-01-04T02:00Z', '2027-01-11T02:00Z'],
  ['30 2 * * *', 'America/New_York', '2027-03-13T07:30Z', '2027-03-14T07:30Z'],
  ['30 1 * * *', 'America/New_York', '2027-11-07T05:30Z', '2027-11-08T06:30Z'],
  ['0 0 29 2 *', 'UTC', '2028-03-01T00:00Z', '2032-02-29T00:00Z'],
  ['*/20 * * * * *', 'UTC', '2027-01-01T23:59:40Z', '2027-01-02T00:00Z'],
])('%s in %s after %s is next due at %s', (schedule, zone, after, next) => {
  expect(new CronCalendar(schedule, zone).nextDue(Date.parse(after))).toBe(Date.parse(next));
});
