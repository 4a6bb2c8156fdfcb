// SQLite: one file in data/, one connection that reads and one that writes.

import { type FSWatcher, statSync, watch, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  type InsertQueryNode,
  Kysely,
  OrActionNode,
  type SqliteDatabase,
  SqliteDialect,
  type SqliteDialectConfig,
  SqliteDriver,
  SqliteQueryCompiler,
  sql,
} from 'kysely';
import { makeFile, makeFolder } from '../config/files.ts';
import { codeOf } from '../errors.ts';
import { type Db, LOCK_WAIT_MS, type StoreEngine } from './store.ts';

const RETRY_MS = 10;
const MAX_CACHED_STATEMENTS = 200;
/** 16 MB. Sends write the same index pages again and again, and a checkpoint copies each only once. */
const WAL_PAGES = 4000;

export async function openSqlite(file: string): Promise<StoreEngine> {
  const hints = join(dirname(file), 'hints');
  for (const folder of [dirname(file), hints]) makeFolder(folder);
  // SQLite gives its side files the mode and owner of the main one. An existing file must not be opened here: closing
  // any descriptor of it would drop the locks of every connection that this process has to it.
  makeFile(file);

  // better-sqlite3 waits for a lock by blocking the whole process, so the writer waits here instead.
  const writing = new Database(file, { timeout: 0 });
  await untilUnlocked(async () => {
    writing.pragma('journal_mode = WAL');
    // In WAL mode the default skips fsync, and deleted text stays in the file.
    writing.pragma('synchronous = FULL');
    writing.pragma('secure_delete = ON');
    writing.pragma(`wal_autocheckpoint = ${WAL_PAGES}`);
  });
  const reading = new Database(file);
  reading.pragma('query_only = ON');

  const refuseIfMoved = guardAgainstMove(file);
  const writer = createKysely(writing, refuseIfMoved);
  const reader = createKysely(reading, oncePerTurn(refuseIfMoved));
  let watcher: FSWatcher | undefined;
  return {
    reader,
    transact: (work) => untilUnlocked(() => writer.transaction().execute(work)),
    async snapshot(work) {
      const connection = new Database(file).exec('pragma query_only = ON; begin');
      return work(createKysely(connection)).finally(() => connection.close());
    },
    // There is one writer at a time.
    lock: async () => {},
    hasTable: async (db, name) =>
      (await sql`select 1 from sqlite_schema where name = ${name}`.execute(db)).rows.length > 0,
    bytes: (value) => sql.val(value),
    // Holding the writer makes this process's writes queue, where waiting for the lock could time out.
    scrub: () => writer.connection().execute(async () => (await import('./sqlite-scrub.ts')).scrubFile(file)),
    checkpoint: () => sql`pragma wal_checkpoint(passive)`.execute(writer),
    async announce(topic) {
      const hint = join(hints, topic);
      makeFile(hint);
      writeFileSync(hint, '');
    },
    listen(onHint) {
      try {
        watcher = watch(hints, (_, topic) => onHint(topic ?? '')).on('error', () => {});
      } catch {
        // Out of watches. Listeners poll as well.
      }
    },
    async close() {
      watcher?.close();
      reading.close();
      writing.close();
    },
  };
}

/** SQLite goes on using a file that has been moved, deleted or emptied, and what it acknowledged there would be lost. */
function guardAgainstMove(file: string): () => void {
  const { ino } = statSync(file);
  return () => {
    const now = statSync(file, { throwIfNoEntry: false });
    if (now?.size === 0)
      throw new Error(
        `${file} was emptied while this process ran. Stop the relay, and run: waxbell restore FILE`,
      );
    if (now?.ino === ino) return;
    throw new Error(`${file} was moved, deleted or replaced while this process ran. Restart the relay.`);
  };
}

/** The check costs as much as a short query, so the reads of one turn of the event loop share it. */
function oncePerTurn(check: () => void): () => void {
  let hasPassed = false;
  return () => {
    if (hasPassed) return;
    check();
    hasPassed = true;
    setImmediate(() => {
      hasPassed = false;
    });
  };
}

/** The lock is taken by BEGIN IMMEDIATE, so an attempt that finds it busy has done nothing yet. */
async function untilUnlocked<T>(attempt: () => Promise<T>): Promise<T> {
  const deadline = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!codeOf(error)?.startsWith('SQLITE_BUSY')) throw error;
      if (performance.now() > deadline) {
        throw new Error(
          'Another process keeps the database locked, so nothing was stored. Try again when it is done.',
        );
      }
      await sleep(RETRY_MS * (0.5 + Math.random()));
    }
  }
}

class Driver extends SqliteDriver {
  readonly #beforeUse: () => void;

  constructor(config: SqliteDialectConfig, beforeUse: () => void) {
    super(config);
    this.#beforeUse = beforeUse;
  }

  /** Once for a transaction, and for each query outside one. */
  override acquireConnection(): Promise<DatabaseConnection> {
    this.#beforeUse();
    return super.acquireConnection();
  }

  /** A plain BEGIN starts as a reader, and fails if another process writes before this one does. */
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

/**
 * To be able to undo an insert of many rows by itself, SQLite first copies each page that it changes to a
 * temporary file. OR FAIL avoids that copy, so a failed insert must end its transaction, as it does on PostgreSQL.
 */
class Compiler extends SqliteQueryCompiler {
  protected override visitInsertQuery(insert: InsertQueryNode): void {
    super.visitInsertQuery({ orAction: OrActionNode.create('fail'), ...insert });
  }
}

function createKysely(connection: Database.Database, beforeUse = () => {}): Db {
  const config = { database: cachingStatements(connection) };
  const dialect = new SqliteDialect(config);
  dialect.createDriver = () => new Driver(config, beforeUse);
  dialect.createQueryCompiler = () => new Compiler();
  return new Kysely({ dialect });
}

function cachingStatements(connection: Database.Database): SqliteDatabase {
  const statements = new Map<string, Database.Statement>();
  return {
    get inTransaction() {
      return connection.inTransaction;
    },
    close: () => connection.close(),
    prepare(text) {
      if (statements.size > MAX_CACHED_STATEMENTS) statements.clear();
      const statement = statements.get(text) ?? connection.prepare(text);
      statements.set(text, statement);
      return statement;
    },
  };
}
