// A short run of the benchmark of faults, on this run's database.

import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { onPostgres, ROOT } from './support/home.js';

const LONGER_THAN_ITS_PATIENCE = { timeout: 240_000 };

function bench(signal, ...flags) {
  const args = [join(ROOT, 'bench/faults/run.js'), '--database', onPostgres() ? 'postgres' : 'sqlite'];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, [...args, '--json', ...flags], { signal }, (error, stdout) =>
      stdout ? resolve({ code: error?.code ?? 0, ...JSON.parse(stdout) }) : reject(error),
    );
  });
}

test('a fault of each quick kind loses nothing', LONGER_THAN_ITS_PATIENCE, async ({ signal }) => {
  const { code, problems, fired, counts } = await bench(signal, '--once');
  expect({ code, problems }).toEqual({ code: 0, problems: [] });
  // Each is struck as a send's, and not where another transaction makes the same write.
  for (const table of ['sends', 'activity', 'boxes', 'letters'])
    expect(Object.keys(fired)).toContain(`send: insert ${table}, lost`);
  const leftOut = Object.keys(fired).filter((kind) => fired[kind] === 0 && !kind.includes(', until '));
  expect(leftOut).toEqual([]);
  expect(counts.found_stored_by_a_retry).toBeGreaterThan(0);
});

test('a write that is really dropped fails the run', LONGER_THAN_ITS_PATIENCE, async ({ signal }) => {
  const { code, problems } = await bench(signal, '--faults', '0', '--drop', 'letters');
  expect(code).toBe(1);
  expect(problems).toContainEqual({
    check: 'every acknowledged letter is there once, with its text',
    detail: expect.stringMatching(/: promised ltr_.*; found nothing$/),
  });
  expect(problems.map(({ check }) => check)).toContain('every chain verifies');
});
