import { setImmediate } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { ChangeWatcher } from '../../src/platform/change-watcher.ts';
import { ManualClock } from '../support/clock.js';

function setUp(readVersions) {
  const watcher = new ChangeWatcher({ clock: new ManualClock() }, { readVersions });
  const call = { signal: new AbortController().signal, recheckAccess: vi.fn(async () => {}) };
  const poll = async () => {
    await watcher.chore().run();
    await setImmediate();
  };
  return { watcher, call, poll };
}

test('one query serves a thousand waiters, and wakes only those whose key changed', async () => {
  const versions = new Map([['a', 1]]);
  const readVersions = vi.fn(async () => new Map(versions));
  const { watcher, call, poll } = setUp(readVersions);
  const attempt = vi.fn(async () => undefined);
  for (const key of ['b', ...Array(999).fill('a')])
    watcher.until({ ...call, signal: new AbortController().signal }, 50, { key, attempt });
  await setImmediate();
  vi.clearAllMocks();

  await poll();
  expect(readVersions.mock.calls).toEqual([[['b', 'a']]]);
  expect(attempt).not.toHaveBeenCalled();
  versions.set('b', 1);
  await poll();
  expect(attempt).toHaveBeenCalledOnce();
});

test('a change during an attempt is not missed', async () => {
  const { watcher, call, poll } = setUp();
  const attempt = vi.fn().mockImplementationOnce(poll).mockResolvedValue('found');
  expect(await watcher.until(call, 50, { attempt })).toBe('found');
});

test('a later attempt is made only if it is worth trying, and after access is checked again', async () => {
  const { watcher, call, poll } = setUp();
  const attempt = vi.fn(async () => undefined);
  const isWorthTrying = vi.fn().mockResolvedValueOnce(false).mockResolvedValue(true);
  call.recheckAccess.mockRejectedValue(new Error('revoked'));
  const waiting = watcher.until(call, 50, { attempt, isWorthTrying }).catch(({ message }) => message);
  await setImmediate();

  await poll();
  expect(call.recheckAccess).not.toHaveBeenCalled();
  await poll();
  expect(await waiting).toBe('revoked');
  expect(attempt).toHaveBeenCalledOnce();
});
