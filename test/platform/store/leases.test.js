import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { SECOND } from '../../../src/platform/clock.ts';
import { KILL_GRACE_MS } from '../../../src/platform/spawn.ts';
import { LEASE_MS, RENEWAL_MS, STOP_MARGIN_MS, withLease } from '../../../src/platform/store/leases.ts';
import { ManualClock } from '../../support/clock.js';
import { latch, twoStores } from '../../support/store.js';

const nothing = async () => {};

/** Each has a clock of its own, so that one can stand still while time passes for the other. */
async function twoProcesses() {
  const { store, other } = await twoStores();
  return [store, other].map((each) => ({ store: each, clock: new ManualClock(0) }));
}

async function hold(context, name) {
  const [taken, done] = [latch(), latch()];
  const holding = withLease(context, name, (lost) => {
    taken.open(lost);
    return done.opened;
  });
  const release = () => {
    done.open();
    return holding;
  };
  return { lost: await taken.opened, release };
}

test('a lease keeps others from its own name, until it is released', async () => {
  const [one, two] = await twoProcesses();
  const { release } = await hold(one, 'bell');
  const work = vi.fn(nothing);
  expect(await withLease(two, 'bell', work)).toBe(false);
  expect(await withLease(one, 'bell', work)).toBe(false);
  expect(work).not.toHaveBeenCalled();
  expect(await withLease(two, 'another', nothing)).toBe(true);
  expect(await release()).toBe(true);
  expect(await withLease(two, 'bell', nothing)).toBe(true);
});

test('of ten that ask at once, one gets it', async () => {
  const processes = await twoProcesses();
  const done = latch();
  const answers = [];
  const ask = async (_, index) => {
    answers.push(await withLease(processes[index % 2], 'bell', () => done.opened));
    if (answers.length === 9) done.open();
  };
  await Promise.all(Array.from({ length: 10 }, ask));
  expect(answers).toEqual([...Array(9).fill(false), true]);
});

test('work that fails releases its lease', async () => {
  const [one, two] = await twoProcesses();
  await expect(withLease(one, 'bell', () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
  expect(await withLease(two, 'bell', nothing)).toBe(true);
});

test('a living holder keeps its lease for as long as it works', async () => {
  const [one, two] = await twoProcesses();
  const { lost, release } = await hold(one, 'bell');
  for (let renewal = 0; renewal < 8; renewal++) {
    for (const { clock } of [one, two]) clock.advance(RENEWAL_MS);
    await expect.poll(() => one.clock.sleepersFor(RENEWAL_MS)).toBe(1);
  }
  expect(await withLease(two, 'bell', nothing)).toBe(false);
  expect(lost.aborted).toBe(false);
  await release();
});

test("a stalled holder's lease lapses; it learns so, and cannot release its successor's", async () => {
  const [one, two] = await twoProcesses();
  const stalled = await hold(one, 'bell');
  two.clock.advance(LEASE_MS - 1);
  expect(await withLease(two, 'bell', nothing)).toBe(false);
  two.clock.advance(1);
  const successor = await hold(two, 'bell');

  one.clock.advance(RENEWAL_MS);
  await expect.poll(() => stalled.lost.aborted).toBe(true);
  await stalled.release();
  expect(await withLease(one, 'bell', nothing)).toBe(false);
  await successor.release();
});

test('a stalled holder learns of the loss even if its successor has come and gone', async () => {
  const [one, two] = await twoProcesses();
  const stalled = await hold(one, 'bell');
  two.clock.advance(LEASE_MS);
  expect(await withLease(two, 'bell', nothing)).toBe(true);
  one.clock.advance(RENEWAL_MS);
  await expect.poll(() => stalled.lost.aborted).toBe(true);
  await stalled.release();
});

test.each([
  ['fail', () => Promise.reject(new Error('connection refused'))],
  ['hang', () => latch().opened],
])('a holder whose renewals %s is told to stop in time for a command to be killed', async (_, write) => {
  const [one, two] = await twoProcesses();
  const { lost, release } = await hold(one, 'bell');
  const outage = vi.spyOn(one.store, 'write').mockImplementation(write);
  while (!lost.aborted && one.clock.now() < LEASE_MS) {
    one.clock.advance(SECOND);
    await setImmediate();
  }
  expect(one.clock.now()).toBe(LEASE_MS - STOP_MARGIN_MS);
  two.clock.advance(one.clock.now() + KILL_GRACE_MS);
  expect(await withLease(two, 'bell', nothing)).toBe(false);
  outage.mockRestore();
  await release();
});

test('a renewal that fails is tried again, and the holder works on', async () => {
  const [one, two] = await twoProcesses();
  const { lost, release } = await hold(one, 'bell');
  vi.spyOn(one.store, 'write').mockRejectedValueOnce(new Error('connection reset'));
  one.clock.advance(RENEWAL_MS);
  await expect.poll(() => one.clock.sleepersFor(SECOND)).toBe(1);
  one.clock.advance(SECOND);
  await expect.poll(() => one.clock.sleepersFor(RENEWAL_MS)).toBe(1);
  one.clock.advance(LEASE_MS - STOP_MARGIN_MS - one.clock.now());
  two.clock.advance(LEASE_MS);
  expect([await withLease(two, 'bell', nothing), lost.aborted]).toEqual([false, false]);
  await release();
});

test('no work starts on a lease that was granted too late', async () => {
  const [one] = await twoProcesses();
  const write = one.store.write.bind(one.store);
  vi.spyOn(one.store, 'write').mockImplementationOnce((work) =>
    write(work).finally(() => one.clock.advance(LEASE_MS)),
  );
  const work = vi.fn(nothing);
  expect(await withLease(one, 'bell', work)).toBe(false);
  expect(work).not.toHaveBeenCalled();
});
