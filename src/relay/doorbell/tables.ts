import { sql } from 'kysely';
import { DAY } from '../../platform/clock.ts';
import { firstIdAt } from '../../platform/ids.ts';
import { defineExpiry } from '../../platform/store/expiry.ts';
import { defaultZero, type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /**
     * The state of each bell. Its kind and its target are only in the settings. A subscription's
     * row is paused only by the doorbell: the owner's pause is in the row of its group, AGENT/events.
     */
    bells: {
      id: string;
      /** The fingerprint of a configured bell's settings: see ringing/state-ids.ts. */
      fingerprint?: string | null;
      /** The highest `seq` that an accepted ring announced, and when the latest ring was accepted. */
      rung_seq: number;
      rung_at: number;
      reminders: number;
      /** The owner has been told that mail up to this `seq` is still unread. */
      stalled_seq: number;
      /** A ring that has been started and not yet accepted: its `webhook-id`, and the `seq` that it announces. */
      pending_id: string | null;
      pending_seq: number;
      failures: number;
      /** The sum of the retry delays since the first failure. It excludes time in which no doorbell ran. */
      waited_ms: number;
      retry_at: number;
      /** From the target's Retry-After. */
      not_before: number;
      /** Why the latest ring or test failed. Only one that is accepted clears it. */
      last_error: string | null;
      /** 1 once a test has been accepted. */
      passed_test: number;
      paused_at: number | null;
      paused_by: 'owner' | 'doorbell' | null;
    };
    /**
     * Accepted rings. `bell` is the bell's group. A subscription's ring in flight is reserved by a row whose `id` is
     * the bell's id and whose `seq` is 0.
     */
    rings: { id: string; bell: string; seq: number; at: number };
    /** The heartbeat of each doorbell process. */
    doorbells: { id: string; alive_until: number };
  }
}

const doorbellMigration: Migration = {
  name: '0006-doorbell',
  async up({ schema }) {
    await schema
      .createTable('bells')
      .addColumn('id', 'text', primaryKey)
      .addColumn('rung_seq', 'bigint', defaultZero)
      .addColumn('rung_at', 'bigint', defaultZero)
      .addColumn('reminders', 'integer', defaultZero)
      .addColumn('stalled_seq', 'bigint', defaultZero)
      .addColumn('pending_id', 'text')
      .addColumn('pending_seq', 'bigint', defaultZero)
      .addColumn('failures', 'integer', defaultZero)
      .addColumn('waited_ms', 'bigint', defaultZero)
      .addColumn('retry_at', 'bigint', defaultZero)
      .addColumn('not_before', 'bigint', defaultZero)
      .addColumn('last_error', 'text')
      .addColumn('paused_at', 'bigint')
      .execute();
    await schema
      .createTable('rings')
      .addColumn('id', 'text', primaryKey)
      .addColumn('bell', 'text', notNull)
      .addColumn('seq', 'bigint', notNull)
      .addColumn('at', 'bigint', notNull)
      .execute();
    await schema.createIndex('rings_by_time').on('rings').columns(['bell', 'at']).execute();
    await schema.createIndex('rings_by_seq').on('rings').columns(['bell', 'seq', 'at']).execute();
    await schema
      .createTable('doorbells')
      .addColumn('id', 'text', primaryKey)
      .addColumn('alive_until', 'bigint', notNull)
      .execute();
  },
};

/** Lets a watch URL find the newest non-quiet letter without scanning the quiet letters after it. */
const markerMigration: Migration = {
  name: '0010-watch-marker',
  async up(db) {
    await db.schema
      .createIndex('letters_ever_loud')
      .on('letters')
      .columns(['box', 'seq'])
      .where(sql<boolean>`quiet = 0`)
      .execute();
  },
};

const fingerprintMigration: Migration = {
  name: '0030-bell-fingerprints',
  up: (db) => db.schema.alterTable('bells').addColumn('fingerprint', 'text').execute(),
};

const pausedByMigration: Migration = {
  name: '0043-bell-paused-by',
  async up(db) {
    await db.schema.alterTable('bells').addColumn('paused_by', 'text').execute();
    await sql`update bells set paused_by = case when failures > 0 then 'doorbell' else 'owner' end where paused_at is not null`.execute(
      db,
    );
  },
};

const passedTestMigration: Migration = {
  name: '0064-bell-passed-test',
  up: (db) => db.schema.alterTable('bells').addColumn('passed_test', 'integer', defaultZero).execute(),
};

/** The ring budgets need a day of rows, and the stall check a few hours. */
const RINGS_KEPT_MS = 7 * DAY;

export const expiries = [
  defineExpiry('rings', ['id'], (eb, { now }) => eb('id', '<', firstIdAt(now - RINGS_KEPT_MS))),

  // Deletes the rows of deleted subscriptions, since each subscribed URL adds one. Configured bells are few, and are kept.
  defineExpiry('bells', ['id'], (eb) => {
    const subscribed = eb
      .selectFrom('credentials')
      .select(sql<string>`owner || '/' || id`.as('bell'))
      .where('type', '=', 'subscription');
    return eb('id', 'like', '%/subscription%').and('id', 'not in', subscribed);
  }),
];

export const migrations = [
  doorbellMigration,
  markerMigration,
  fingerprintMigration,
  pausedByMigration,
  passedTestMigration,
];
