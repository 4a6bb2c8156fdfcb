import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** Apps that registered themselves, or were preset by the owner. A row alone grants no access. */
    oauth_clients: {
      id: string;
      /** Its name, its redirect URIs and the MAC of its secret, as JSON. */
      registration: string;
      mac: string;
      preset: number;
      created_at: number;
      /** Null for a preset client, and for one that the owner has given consent to. */
      expires_at: number | null;
    };
  }
}

const oauthMigration: Migration = {
  name: '0009-oauth-clients',
  up: ({ schema }) =>
    schema
      .createTable('oauth_clients')
      .addColumn('id', 'text', primaryKey)
      .addColumn('registration', 'text', notNull)
      .addColumn('mac', 'text', notNull)
      .addColumn('preset', 'integer', notNull)
      .addColumn('created_at', 'bigint', notNull)
      .addColumn('expires_at', 'bigint')
      .execute(),
};

export const migrations = [oauthMigration];
