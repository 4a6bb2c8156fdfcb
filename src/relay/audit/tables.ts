import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** The epoch that each restore began. */
    restores: { epoch: number; at: number; backup_made_at: number; mac: string };
    /** At most one row. */
    last_audit: {
      id: number;
      ran_at: number;
      /** Their codes, joined by commas. */
      findings: string;
      /** The findings about chains in full, as JSON. Null in a row written by 0.2.0 or earlier. */
      chain_findings: string | null;
      failure: string | null;
    };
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

const chainFindingsMigration: Migration = {
  name: '0045-chain-findings',
  up: ({ schema }) => schema.alterTable('last_audit').addColumn('chain_findings', 'text').execute(),
};

export const migrations = [restoresMigration, lastAuditMigration, chainFindingsMigration];
