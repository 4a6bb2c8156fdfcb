import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** `due_at` and `supersedes` are only for lookups. The record is `content`, which `mac` authenticates. */
    decisions: {
      id: string;
      /** The deadline, until it is closed. */
      due_at: number | null;
      supersedes: string | null;
      /** The store's epoch when it was proposed. */
      epoch: number;
      mac: string;
      /** Set when it is closed. */
      seal: string | null;
      /** The whole record, as JSON. */
      content: string;
    };
    /** One row for each decision and reader: its participants, and the owner. `place` sorts by time. */
    decision_lists: { decision_id: string; reader: string; place: string; team: string; status: string };
  }
}

const councilMigration: Migration = {
  name: '0021-council',
  async up({ schema }) {
    await schema
      .createTable('decisions')
      .addColumn('id', 'text', primaryKey)
      .addColumn('due_at', 'bigint')
      .addColumn('supersedes', 'text')
      .addColumn('epoch', 'bigint', notNull)
      .addColumn('mac', 'text', notNull)
      .addColumn('seal', 'text')
      .addColumn('content', 'text', notNull)
      .execute();
    for (const column of ['due_at', 'supersedes'] as const) {
      await schema
        .createIndex(`decisions_by_${column}`)
        .on('decisions')
        .column(column)
        .where(column, 'is not', null)
        .execute();
    }

    await schema
      .createTable('decision_lists')
      .addColumn('decision_id', 'text', notNull)
      .addColumn('reader', 'text', notNull)
      .addColumn('place', 'text', notNull)
      .addColumn('team', 'text', notNull)
      .addColumn('status', 'text', notNull)
      .addPrimaryKeyConstraint('decision_lists_key', ['decision_id', 'reader'])
      .execute();
    // One index for each combination of filters, so that a listing reads only the rows that it returns.
    for (const filters of [[], ['team'], ['status'], ['team', 'status']]) {
      await schema
        .createIndex(['decision_lists_by_reader', ...filters].join('_'))
        .on('decision_lists')
        .columns(['reader', ...filters, 'place'])
        .execute();
    }
  },
};

export const migrations = [councilMigration];
