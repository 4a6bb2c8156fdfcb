// A full disk, as nearly as a user without privileges can make one: a limit on the size of files, put on
// running processes. The kernel cuts short a write that crosses it and fails any beyond it, with EFBIG.

import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sql } from 'kysely';

/** Only the soft limit, which a process's own user may raise again. */
function limitFiles(pid, bytes, account) {
  return promisify(execFile)('prlimit', ['--pid', String(pid), `--fsize=${bytes}:`], account);
}

/** The limit falls on any byte of the write-ahead log, so a commit is torn in the middle of a page. */
export async function fillSqliteDisk({ home, serve, doorbell, until }, random) {
  const bytes = Math.floor(random.fraction() * statSync(join(home.data, 'waxbell.db-wal')).size);
  const limit = (size) => Promise.all([serve, doorbell].map(({ pid }) => limitFiles(pid, size)));
  serve.failures.length = 0;
  await limit(bytes);
  await until('a write to fail on the full disk', () =>
    serve.failures.some((code) => /^SQLITE_(?:IOERR|FULL)/.test(code)),
  );
  await sleep(random.between(0, 100));
  await limit('unlimited');
}

/** PostgreSQL panics when it cannot write its log. The processes that it recovers with have room again. */
export async function fillPostgresDisk(deployment) {
  const { postgres, store, until } = deployment;
  const heard = [];
  const hear = (line) => heard.push(line);
  const logged = (words) => () => heard.some((line) => words.test(line));
  postgres.log().on('line', hear);

  const { rows } = await deployment.retryQuery(() => sql`select pid from pg_stat_activity`.execute(store.db));
  // Some have ended by now, and all the others do at the first failed write.
  await Promise.allSettled(rows.map(({ pid }) => limitFiles(pid, 0, postgres.options)));
  await until('a write to fail on the full disk', logged(/PANIC.*File too large/));
  await until('PostgreSQL to recover', logged(/ready to accept connections/));
  postgres.log().off('line', hear);
}
