import { once } from 'node:events';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startChores } from '../../../src/platform/chores/chore.ts';
import { createLog } from '../../../src/platform/log.ts';
import { ManualClock } from '../../support/clock.js';
import { latch } from '../../support/store.js';

async function start(work = async () => {}, more = {}) {
  const clock = new ManualClock(0);
  const logs = [];
  const log = createLog('test', 'info', { write: (line) => logs.push(JSON.parse(line)) });
  const nudges = new Set();
  const triggeredBy = (nudge) => {
    nudges.add(nudge);
    return () => nudges.delete(nudge);
  };
  const run = vi.fn(work);
  const onFailing = vi.fn(async () => {});
  const stop = startChores([{ name: 'sweep', pauseMs: 1000, run, triggeredBy: triggeredBy, ...more }], {
    clock,
    log,
    onFailing,
  });
  onTestFinished(stop);
  await turn();

  const runsAfter = async (action) => {
    action();
    await turn();
    return run.mock.calls.length;
  };
  return {
    logs,
    onFailing,
    nudges,
    stop,
    runsAfter,
    runsAfterMs: (ms) => runsAfter(() => clock.advance(ms)),
    runsAfterNudge: () => runsAfter(() => [...nudges].map((nudge) => nudge())),
  };
}

test('a chore runs at start, after each pause, and when nudged', async () => {
  const { runsAfterMs, runsAfterNudge } = await start();
  expect(await runsAfterMs(999)).toBe(1);
  expect(await runsAfterMs(1)).toBe(2);
  expect(await runsAfterNudge()).toBe(3);
});

test('it can ask to run sooner than its pause, but not later', async () => {
  const wishes = [300, 60_000];
  const { runsAfterMs } = await start(async () => wishes.shift());
  expect(await runsAfterMs(299)).toBe(1);
  expect(await runsAfterMs(1)).toBe(2);
  expect(await runsAfterMs(1000)).toBe(3);
});

test('nudges during a run bring one more run, after it', async () => {
  const done = latch();
  const { runsAfter, runsAfterNudge } = await start(() => done.opened);
  await runsAfterNudge();
  expect(await runsAfterNudge()).toBe(1);
  expect(await runsAfter(done.open)).toBe(2);
});

test('a failure is retried, and logged once for each outage', async () => {
  const failures = ['down', 'down', undefined, 'down'];
  const { logs, runsAfterMs } = await start(async () => {
    const failure = failures.shift();
    if (failure) throw Object.assign(new Error(failure), { detail: 'the row that failed' });
  });
  for (const runs of [2, 3, 4]) expect(await runsAfterMs(1000)).toBe(runs);
  expect(logs.map(({ chore, err }) => ({ chore, err }))).toEqual(
    Array(2).fill({ chore: 'sweep', err: { message: 'down' } }),
  );
});

test('a failure is retried each minute, and reported once it has lasted five', async () => {
  const error = new Error('down');
  const { onFailing, runsAfterMs } = await start(() => Promise.reject(error), { pauseMs: 3_600_000 });
  for (const runs of [2, 3, 4, 5]) expect(await runsAfterMs(60_000)).toBe(runs);
  expect(onFailing).not.toHaveBeenCalled();
  await runsAfterMs(60_000);
  expect(onFailing.mock.calls.map(([failure]) => failure)).toEqual([{ chore: 'sweep', since: 0, error }]);
});

test('failures with a success between them are not reported', async () => {
  let runs = 0;
  const { onFailing, runsAfterMs } = await start(async () => {
    if (++runs % 4 > 0) throw new Error('down');
  });
  for (let minute = 0; minute < 12; minute++) await runsAfterMs(60_000);
  expect(onFailing).not.toHaveBeenCalled();
});

test('stopping tells the run, waits for it, finishes, and logs no failure', async () => {
  const events = [];
  const work = async (stopping) => {
    await once(stopping, 'abort');
    await turn();
    events.push('run ended');
    stopping.throwIfAborted();
  };
  const { stop, logs, nudges, runsAfterMs } = await start(work, {
    finish: async () => events.push('finished'),
  });
  await stop();
  expect(events).toEqual(['run ended', 'finished']);
  expect([logs, nudges.size, await runsAfterMs(5000)]).toEqual([[], 0, 1]);
});
