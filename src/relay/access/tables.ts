import { type Generated, sql } from 'kysely';
import { DAY } from '../../platform/clock.ts';
import { firstIdAt } from '../../platform/ids.ts';
import { defineExpiry } from '../../platform/store/expiry.ts';
import { defaultZero, type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';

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
      /** A removed agent is also disabled. Its row stays, so that its name is not used again. */
      removed_at: number | null;
      guest: number;
      /** Names, joined by commas. Null is no list. */
      talks_to: string | null;
      expires_at: number | null;
      /** 1 while only its expiry keeps it disabled, so that a later expiry enables it again. */
      disabled_by_expiry: number;
      /** 1 if another relay took this guest's latest invitation. */
      is_relay: number;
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
      /** A MAC of `replaced_by` and `expires_at`, so that the audit can verify a rotated key's grace period. */
      retirement_mac: string | null;
      /** Set if the owner revoked this key while the allowlist could not be written. */
      revocation_mac: string | null;
      /** The id of the parent credential. A credential is valid only while its parent is. */
      parent: string | null;
      /** `CredentialTerms`, as JSON. */
      terms: string | null;
      /** When a single-use credential was spent, or roughly when a reusable one was last used. */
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

const agentsMigration: Migration = {
  name: '0004-agents',
  async up({ schema }) {
    await schema
      .createTable('relay')
      .addColumn('id', 'text', primaryKey)
      .addColumn('secret_check', 'text', notNull)
      .addColumn('epoch', 'bigint', notNull)
      .addColumn('created_at', 'bigint', notNull)
      .execute();
    await schema
      .createTable('agents')
      .addColumn('name', 'text', primaryKey)
      .addColumn('description', 'text')
      .addColumn('vendor', 'text')
      .addColumn('sends_per_hour', 'bigint')
      .addColumn('toolsets', 'text', notNull)
      .addColumn('created_at', 'bigint', notNull)
      .addColumn('disabled_at', 'bigint')
      .execute();
    await schema
      .createTable('credentials')
      .addColumn('id', 'text', primaryKey)
      .addColumn('type', 'text', notNull)
      .addColumn('owner', 'text', notNull)
      .addColumn('mac', 'text', notNull)
      .addColumn('created_at', 'bigint', notNull)
      .addColumn('expires_at', 'bigint')
      .addColumn('revoked_at', 'bigint')
      .addColumn('replaced_by', 'text')
      .addColumn('retirement_mac', 'text')
      .execute();
    await schema
      .createTable('activity')
      .addColumn('id', 'text', primaryKey)
      .addColumn('at', 'bigint', notNull)
      .addColumn('event', 'text', notNull)
      .addColumn('agent', 'text')
      .addColumn('key_id', 'text')
      .addColumn('data', 'text', notNull)
      .execute();
  },
};

const grantsMigration: Migration = {
  name: '0008-grants',
  async up({ schema }) {
    const credentials = schema.alterTable('credentials');
    await credentials.addColumn('parent', 'text').execute();
    await credentials.addColumn('terms', 'text').execute();
    await credentials.addColumn('used_at', 'bigint').execute();
    await credentials.addColumn('wrong_guesses', 'integer', defaultZero).execute();
    await schema.createIndex('credentials_by_parent').on('credentials').column('parent').execute();
    await schema.createIndex('credentials_by_type').on('credentials').column('type').execute();
  },
};

const removalMigration: Migration = {
  name: '0044-agent-removal',
  async up({ schema }) {
    await schema.alterTable('agents').addColumn('removed_at', 'bigint').execute();
    await schema.alterTable('credentials').addColumn('revocation_mac', 'text').execute();
  },
};

const restrictionsMigration: Migration = {
  name: '0054-agent-restrictions',
  async up({ schema }) {
    const agents = schema.alterTable('agents');
    await agents.addColumn('guest', 'integer', defaultZero).execute();
    await agents.addColumn('talks_to', 'text').execute();
    await agents.addColumn('expires_at', 'bigint').execute();
    await agents.addColumn('disabled_by_expiry', 'integer', defaultZero).execute();
  },
};

const relayGuestsMigration: Migration = {
  name: '0061-relay-guests',
  async up({ schema }) {
    await schema.alterTable('agents').addColumn('is_relay', 'integer', defaultZero).execute();
  },
};

/**
 * The most refusals that the activity log keeps. They have no quota, so a looping agent could otherwise fill the disk.
 * Leaks are counted apart, so that retries of another kind cannot push them out.
 */
const MAX_REFUSALS = 100_000;

/** A literal and not a parameter, so that the database uses its partial index of refusals. */
export const IS_REFUSAL_EVENT = sql<boolean>`event = 'refusal'`;

const IS_LEAK = sql<boolean>`data like '%"code":"leak_detected"%'`;

export const expiries = [
  defineExpiry('activity', ['id'], (eb, { historyFrom }) => eb('id', '<', firstIdAt(historyFrom))),

  ...[IS_LEAK, sql<boolean>`not (${IS_LEAK})`].map((isOfKind) =>
    defineExpiry('activity', ['id'], (eb) => {
      const refusals = eb.selectFrom('activity').select('id').where(IS_REFUSAL_EVENT).where(isOfKind);
      const newestSurplus = refusals.orderBy('id', 'desc').limit(1).offset(MAX_REFUSALS);
      return eb.and([IS_REFUSAL_EVENT, isOfKind, eb('id', '<=', newestSurplus)]);
    }),
  ),

  // Short-lived credentials. The oldest console link is kept, so that `createFirstConsoleLink` does not make another.
  defineExpiry('credentials', ['id'], (eb, { now }) => {
    const links = eb.selectFrom('credentials').select('id').where('type', '=', 'link');
    return eb.and([
      eb('type', 'in', [
        'pairing',
        'code',
        'access',
        'refresh',
        'subscription',
        'invitation',
        'link',
        'console',
      ]),
      eb('revoked_at', '<', now - DAY).or('expires_at', '<', now - DAY),
      eb('id', 'not in', links.orderBy('created_at').orderBy('id').limit(1)),
    ]);
  }),

  // Long-lived credentials. One that another row refers to stays:
  // `key list` follows parents, and the audit follows successors. So does one that the allowlist may still name.
  defineExpiry('credentials', ['id'], (eb, { historyFrom }) => {
    const idsReferencedBy = (column: 'parent' | 'replaced_by') =>
      eb.selectFrom('credentials').select(column).where(column, 'is not', null);
    return eb.and([
      eb('type', 'in', ['key', 'grant', 'watch']),
      eb('revoked_at', '<', historyFrom).or('expires_at', '<', historyFrom),
      eb('revocation_mac', 'is', null),
      eb('id', 'not in', idsReferencedBy('parent')),
      eb('id', 'not in', idsReferencedBy('replaced_by')),
    ]);
  }),
];

export const migrations = [
  agentsMigration,
  grantsMigration,
  removalMigration,
  restrictionsMigration,
  relayGuestsMigration,
];
