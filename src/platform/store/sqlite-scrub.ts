// Clears deleted text out of SQLite's files. secure_delete overwrites a deleted row, but not the old copies left when
// its page was rearranged, nor those in the WAL. Only rebuilding the file and emptying the WAL removes them all. That
// takes seconds in a large database, so it runs on its own thread, and reads are answered meanwhile.

import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { LOCK_WAIT_MS } from './store.ts';

/** Enough for a query of another connection to end, but not for a backup. */
const READER_WAIT_MS = 250;

const SCRIPT = `
const { parentPort, workerData: { driver, file } } = require('node:worker_threads');
const db = new (require(driver))(file, { fileMustExist: true });

function emptyWal() {
  db.pragma('busy_timeout = ${READER_WAIT_MS}');
  return db.pragma('wal_checkpoint(truncate)')[0].busy === 0;
}

function rebuild() {
  db.exec('pragma busy_timeout = ${LOCK_WAIT_MS}; pragma synchronous = FULL; pragma secure_delete = ON; vacuum');
  return emptyWal();
}

let outcome;
try {
  // An open read transaction keeps the old pages, so a vacuum would not remove them.
  outcome = { isClean: emptyWal() && rebuild() };
} catch (error) {
  outcome = { failure: error.message };
  emptyWal();
} finally {
  db.close();
  parentPort.postMessage(outcome);
}`;

/** False if another connection was using the files. */
export async function scrubFile(file: string): Promise<boolean> {
  const driver = createRequire(import.meta.url).resolve('better-sqlite3');
  const worker = new Worker(SCRIPT, { eval: true, execArgv: [], workerData: { driver, file } });
  const [[{ isClean, failure }]] = await Promise.all([once(worker, 'message'), once(worker, 'exit')]);
  if (failure !== undefined) throw new Error(failure);
  return isClean;
}
