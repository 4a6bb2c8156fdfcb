import { expect, test, vi } from 'vitest';
import { scheduledChore } from '../../../src/platform/chores/scheduled.ts';
import { DAY, HOUR } from '../../../src/platform/clock.ts';
import { LEASE_MS } from '../../../src/platform/store/leases.ts';
import { ManualClock } from '../../support/clock.js';
import { latch, twoStores } from '../../support/store.js';

const NINE = Date.parse('2027-01-01T09:00+07:00');
const JOB = { name: 'audit', schedule: '0 9 * * *', timezone: 'Asia/Bangkok', since: NINE - HOUR };

/** `look` is one run of the chore, in a process that has just started. */
async function replicas() {
  const { store, other } = await twoStores();
  const clock = new ManualClock(JOB.since);
  const run = vi.fn(async () => {});
  const look = (through = store, time = clock) =>
    scheduledChore({ store: through, clock: time }, { ...JOB, run }).run(new AbortController().signal);
  return { store, other, clock, run, look, ranFor: () => run.mock.calls.map(([dueAt]) => dueAt) };
}

test('a job runs once for each due time, and not for those before the relay existed', async () => {
  const { clock, look, ranFor } = await replicas();
  for (const [ms, runs] of [
    [HOUR - 1, []],
    [1, [NINE]],
    [0, [NINE]],
    [DAY - 1, [NINE]],
    [1, [NINE, NINE + DAY]],
  ]) {
    clock.advance(ms);
    await look();
    expect(ranFor()).toEqual(runs);
  }
});

test('replicas that look at the same moment run it once between them', async () => {
  const { store, other, clock, look, ranFor } = await replicas();
  for (let day = 0; day < 3; day++) {
    clock.advance(DAY);
    await Promise.all([store, other, store, other].map((each) => look(each)));
  }
  expect(ranFor()).toEqual([NINE, NINE + DAY, NINE + 2 * DAY]);
});

test('after days of downtime it runs once, for the latest due time', async () => {
  const { clock, look, ranFor } = await replicas();
  clock.advance(5 * DAY);
  await look();
  await look();
  expect(ranFor()).toEqual([NINE + 4 * DAY]);
});

test('a run while the clock was years ahead holds back no later one', async () => {
  const { store, clock, look, ranFor } = await replicas();
  await look(store, new ManualClock(NINE + 1000 * DAY));
  clock.advance(HOUR);
  await look();
  await look();
  expect(ranFor()).toEqual([NINE + 1000 * DAY, NINE]);
});

test('a run that fails is still owed', async () => {
  const { other, clock, run, look, ranFor } = await replicas();
  clock.advance(HOUR);
  run.mockRejectedValueOnce(new Error('failed'));
  await expect(look()).rejects.toThrow('failed');
  await look(other);
  expect(ranFor()).toEqual([NINE, NINE]);
});

test('a replica takes over from one that stalled, whose late end does not make a job owed again', async () => {
  const { store, other, clock, run, look, ranFor } = await replicas();
  const [begun, done] = [latch(), latch()];
  run.mockImplementationOnce(() => {
    begun.open();
    return done.opened;
  });
  const stalled = look(store, new ManualClock(NINE));
  await begun.opened;

  clock.advance(HOUR + LEASE_MS);
  await look(other);
  clock.advance(DAY);
  await look(other);
  done.open();
  await stalled;
  await look(other);
  expect(ranFor()).toEqual([NINE, NINE, NINE + DAY]);
});

test("node-cron's tick nudges the chore", async () => {
  const nudge = vi.fn();
  const stop = scheduledChore({}, { ...JOB, schedule: '* * * * * *' }).triggeredBy(nudge);
  await expect.poll(() => nudge).toHaveBeenCalled();
  stop();
});
