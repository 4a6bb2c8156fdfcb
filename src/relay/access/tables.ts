import type { Generated } from 'kysely';
import { counter, key, type Migration, required } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** One row, which ties the store to the files in keys/. */
    relay: { id: string; secret_check: string; epoch: number; created_at: number };
    agents: {
      name: string;
      description: string | null;
      vendor: string | null;
      /** Null follows `gate.sends_per_hour`. */
      sends_per_hour: number | null;
      /** Names, joined by commas. */
      toolsets: string;
      created_at: number;
      disabled_at: number | null;
    };
    credentials: {
      id: string;
      type: string;
      owner: string;
      mac: string;
      created_at: number;
      expires_at: number | null;
      revoked_at: number | null;
      replaced_by: string | null;
      /** Vouches for `replaced_by` and `expires_at`, so that the audit can trust a period of grace. */
      retirement_mac: string | null;
      /** The credential that it hangs on, and ends with. */
      parent: string | null;
      /** What else its MAC binds it to, as JSON. */
      terms: string | null;
      /** When it was spent; or, if it can be used again, about when it last was. */
      used_at: number | null;
      wrong_guesses: Generated<number>;
    };
    activity: {
      id: string;
      at: number;
      event: string;
      agent: string | null;
      key_id: string | null;
      data: string;
    };
  }
}

export const agentsMigration: Migration = {
  name: '0004-agents',
  async up({ schema }) {
    await schema
      .createTable('relay')
      .addColumn('id', 'text', key)
      .addColumn('secret_check', 'text', required)
      .addColumn('epoch', 'bigint', required)
      .addColumn('created_at', 'bigint', required)
      .execute();
    await schema
      .createTable('agents')
      .addColumn('name', 'text', key)
      .addColumn('description', 'text')
      .addColumn('vendor', 'text')
      .addColumn('sends_per_hour', 'bigint')
      .addColumn('toolsets', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('disabled_at', 'bigint')
      .execute();
    await schema
      .createTable('credentials')
      .addColumn('id', 'text', key)
      .addColumn('type', 'text', required)
      .addColumn('owner', 'text', required)
      .addColumn('mac', 'text', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('expires_at', 'bigint')
      .addColumn('revoked_at', 'bigint')
      .addColumn('replaced_by', 'text')
      .addColumn('retirement_mac', 'text')
      .execute();
    await schema
      .createTable('activity')
      .addColumn('id', 'text', key)
      .addColumn('at', 'bigint', required)
      .addColumn('event', 'text', required)
      .addColumn('agent', 'text')
      .addColumn('key_id', 'text')
      .addColumn('data', 'text', required)
      .execute();
  },
};

export const grantsMigration: Migration = {
  name: '0008-grants',
  async up({ schema }) {
    const credentials = schema.alterTable('credentials');
    await credentials.addColumn('parent', 'text').execute();
    await credentials.addColumn('terms', 'text').execute();
    await credentials.addColumn('used_at', 'bigint').execute();
    await credentials.addColumn('wrong_guesses', 'integer', counter).execute();
    await schema.createIndex('credentials_by_parent').on('credentials').column('parent').execute();
    await schema.createIndex('credentials_by_type').on('credentials').column('type').execute();
  },
};
