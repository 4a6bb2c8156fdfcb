// The short fault run of `npm run test:all`, on each database that is installed.

import assert from 'node:assert/strict';
import { findPostgres } from '../../test/support/postgres.js';
import { runTrial } from './trial.js';

const interrupted = new AbortController();
for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => interrupted.abort());

const trial = (options) => runTrial({ seed: 1, signal: interrupted.signal, onProgress() {}, ...options });

async function eachQuickFaultLosesNothing(database) {
  const { problems, fired, counts } = await trial({ database, once: true });
  assert.deepEqual(problems, []);
  // Each write must fail as part of a send, and not where another transaction makes the same write.
  for (const table of ['sends', 'activity', 'boxes', 'letters'])
    assert.ok(`send: insert ${table}, lost` in fired, `No fault was aimed at a send's insert into ${table}`);
  const leftOut = Object.keys(fired).filter((kind) => fired[kind] === 0 && !kind.includes(', until '));
  assert.deepEqual(leftOut, []);
  assert.ok(counts.found_stored_by_a_retry > 0, 'No retry found its letter already stored');
}

async function droppedWriteIsDetected(database) {
  const { problems } = await trial({ database, faults: 0, drop: 'letters' });
  const detailsOf = (name) =>
    problems.flatMap(({ check, detail }) => (check === name ? detail : [])).join('\n');
  assert.match(
    detailsOf('every acknowledged letter is there once, with its text'),
    /: promised ltr_.*; found nothing$/m,
  );
  assert.notEqual(detailsOf('every chain verifies'), '');
}

for (const database of findPostgres() ? ['sqlite', 'postgres'] : ['sqlite']) {
  await eachQuickFaultLosesNothing(database);
  await droppedWriteIsDetected(database);
  console.log(`${database}: one fault of each quick kind lost nothing, and a dropped write was detected.`);
}
