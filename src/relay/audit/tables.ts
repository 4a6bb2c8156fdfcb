import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** The epoch that each restore began. */
    restores: { epoch: number; at: number; backup_made_at: number; mac: string };
    /** At most one row. `findings` is their codes, joined by commas. */
    last_audit: { id: number; ran_at: number; findings: string; failure: string | null };
  }
}

const restoresMigration: Migration = {
  name: '0013-restores',
  up: ({ schema }) =>
    schema
      .createTable('restores')
      .addColumn('epoch', 'bigint', primaryKey)
      .addColumn('at', 'bigint', notNull)
      .addColumn('backup_made_at', 'bigint', notNull)
      .addColumn('mac', 'text', notNull)
      .execute(),
};

const lastAuditMigration: Migration = {
  name: '0014-last-audit',
  up: (db) =>
    db.schema
      .createTable('last_audit')
      .addColumn('id', 'integer', primaryKey)
      .addColumn('ran_at', 'bigint', notNull)
      .addColumn('findings', 'text', notNull)
      .addColumn('failure', 'text')
      .execute(),
};

export const migrations = [restoresMigration, lastAuditMigration];
