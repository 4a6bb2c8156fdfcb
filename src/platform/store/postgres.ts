// PostgreSQL: a pool that reads, a pool that writes, and one more connection that listens for hints.

import { once } from 'node:events';
import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { type Db, LOCK_WAIT_MS, type StoreEngine } from './store.ts';

const CHANNEL = 'waxbell';
const RECONNECT_MS = 2000;
/** A server that is silent for this long has hung. The pool closes an idle connection sooner. */
const SILENCE_MS = 2 * LOCK_WAIT_MS;

/**
 * Makes the server drop a silent client, which would otherwise keep its boxes locked, and flush each commit before
 * answering, whatever its default. Set in every transaction, because behind a pooler sessions are shared.
 */
const TRANSACTION_SETTINGS = sql.raw(`
  set local lock_timeout = ${LOCK_WAIT_MS};
  set local idle_in_transaction_session_timeout = ${SILENCE_MS};
  select set_config('synchronous_commit', 'on', true) where current_setting('synchronous_commit') = 'off'`);

export async function openPostgres(url: string): Promise<StoreEngine> {
  // Instants and counters are bigint columns whose values fit a double.
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const config = {
    connectionString: url,
    types,
    keepAlive: true,
    keepAliveInitialDelayMillis: SILENCE_MS,
    connectionTimeoutMillis: LOCK_WAIT_MS,
  };

  // Writers that wait for a lock must not use up the connections of those who only read.
  const [pool, writers] = [openPool(config), openPool(config)];
  const reader: Db = new Kysely({ dialect: new PostgresDialect({ pool }) });
  const writer: Db = new Kysely({ dialect: new PostgresDialect({ pool: writers }) });
  try {
    const { rows } = await pool.query('show server_encoding');
    if (!['UTF8', 'SQL_ASCII'].includes(rows[0].server_encoding)) throw new Error('its encoding is not UTF8');
  } catch (error) {
    await pool.end();
    throw error;
  }

  const closing = new AbortController();
  let listening: Promise<void> | undefined;
  return {
    reader,
    // Read committed, so that a transaction which waited for a lock sees what the lock's holder wrote.
    transact: (work) =>
      writer
        .transaction()
        .setIsolationLevel('read committed')
        .execute(async (tx) => {
          await TRANSACTION_SETTINGS.execute(tx);
          return work(tx);
        }),
    snapshot: (work) =>
      reader.transaction().setIsolationLevel('repeatable read').setAccessMode('read only').execute(work),
    async lock(tx, name) {
      await sql`select pg_advisory_xact_lock(hashtextextended(${`waxbell:${name}`}, 0))`.execute(tx);
    },
    async hasTable(tx, name) {
      const query = sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${name}`;
      return (await query.execute(tx)).rows.length > 0;
    },
    bytes: (value) => sql`${value}::bytea`,
    // Autovacuum frees old rows, and the server recycles its WAL.
    scrub: async () => true,
    checkpoint: async () => {},
    // NOTIFY inside a transaction takes a global lock until the commit, so hints go out after it.
    async announce(topic) {
      await pool.query('select pg_notify($1, $2)', [CHANNEL, topic]);
    },
    listen(onHint) {
      listening = keepListening(config, onHint, closing.signal);
    },
    async close() {
      closing.abort();
      await Promise.all([listening, pool.end(), writers.end()]);
    },
  };
}

function openPool(config: pg.ClientConfig): pg.Pool {
  const stream = () => {
    const socket: Socket = new Socket().setTimeout(SILENCE_MS, () =>
      socket.destroy(new Error('the database does not answer')),
    );
    return socket;
  };
  // A connection that dies fails the query that uses it. Without a listener, its error event would end the process.
  return new pg.Pool({ ...config, stream })
    .on('error', () => {})
    .on('connect', (client) => client.on('error', () => {}));
}

async function keepListening(config: pg.ClientConfig, onHint: (topic: string) => void, signal: AbortSignal) {
  while (!signal.aborted) {
    const socket = new Socket();
    // Destroyed, not ended: a server that has hung would never complete an orderly close.
    const hangUp = () => socket.destroy();
    signal.addEventListener('abort', hangUp);
    const client = new pg.Client({ ...config, stream: () => socket })
      .on('notification', ({ payload }) => onHint(payload ?? ''))
      .on('error', () => {});
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
      await once(client, 'end');
    } catch {
      // Listeners poll until the next attempt succeeds.
    }
    signal.removeEventListener('abort', hangUp);
    hangUp();
    await sleep(RECONNECT_MS, undefined, { signal }).catch(() => {});
  }
}
