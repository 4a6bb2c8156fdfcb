import { DAY } from '../../platform/clock.ts';
import { defineExpiry } from '../../platform/store/expiry.ts';
import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** The ledger: one row for each accepted send, however many copies it had. */
    sends: {
      sender: string;
      /** Counts up from 1 for each sender. */
      number: number;
      at: number;
      thread: string;
      /** Null unless the send had an idempotency key: the key's MAC, the arguments' MAC, and the result as JSON. */
      idempotency: string | null;
      fingerprint: string | null;
      receipt: string | null;
    };
    /** An agent's last few `leak_detected` refusals, as JSON: the time and the kinds of finding of each. */
    leak_refusals: { agent: string; recent: string };
    /** A box counter's value at a restore. Kept until the agent's `after_seq` is safe again: see inbox/after-seq.ts. */
    restore_points: {
      agent: string;
      counter: 'seq' | 'sent';
      seq: number;
      /** 1 once the agent has been refused an `after_seq` beyond this point. */
      refused: number;
    };
  }
}

const mailMigration: Migration = {
  name: '0007-sends',
  async up({ schema }) {
    await schema
      .createTable('sends')
      .addColumn('sender', 'text', notNull)
      .addColumn('number', 'bigint', notNull)
      .addColumn('at', 'bigint', notNull)
      .addColumn('thread', 'text', notNull)
      .addColumn('idempotency', 'text')
      .addColumn('fingerprint', 'text')
      .addColumn('receipt', 'text')
      .addPrimaryKeyConstraint('sends_key', ['sender', 'number'])
      .execute();
    await schema.createIndex('sends_by_time').on('sends').columns(['sender', 'at', 'number']).execute();
    await schema.createIndex('sends_in_thread').on('sends').columns(['thread', 'at']).execute();
    await schema
      .createIndex('sends_by_idempotency')
      .on('sends')
      .columns(['idempotency', 'at'])
      .where('idempotency', 'is not', null)
      .execute();
  },
};

const leakRefusalsMigration: Migration = {
  name: '0011-leak-refusals',
  async up({ schema }) {
    await schema
      .createTable('leak_refusals')
      .addColumn('agent', 'text', primaryKey)
      .addColumn('recent', 'text', notNull)
      .execute();
  },
};

const restorePointsMigration: Migration = {
  name: '0025-restore-points',
  async up({ schema }) {
    await schema
      .createTable('restore_points')
      .addColumn('agent', 'text', notNull)
      .addColumn('counter', 'text', notNull)
      .addColumn('seq', 'bigint', notNull)
      .addColumn('refused', 'integer', notNull)
      .addPrimaryKeyConstraint('restore_points_key', ['agent', 'counter'])
      .execute();
  },
};

/** The quota needs an hour of rows, idempotency 12 hours, and the thread limit a day. The extra day is for clock skew. */
const SENDS_KEPT_MS = 2 * DAY;

export const expiries = [
  // A sender's last row stays, since its next send is numbered from it.
  defineExpiry('sends', ['sender', 'number'], (eb, { now }) => {
    const later = eb
      .selectFrom('sends as later')
      .select('later.number')
      .whereRef('later.sender', '=', 'sends.sender')
      .whereRef('later.number', '>', 'sends.number');
    return eb('at', '<', now - SENDS_KEPT_MS).and(eb.exists(later));
  }),
];

export const migrations = [mailMigration, leakRefusalsMigration, restorePointsMigration];
