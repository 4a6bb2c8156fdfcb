import { DAY } from '../../platform/clock.ts';
import { firstIdAt } from '../../platform/ids.ts';
import { defineExpiry } from '../../platform/store/expiry.ts';
import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    alerts: {
      id: string;
      type: string;
      text: string;
      /** The other fields of the webhook's payload, as JSON. */
      data: string;
      /** Its title and text in every language, and its page, as JSON. Null in rows written by 0.2.0 or earlier. */
      wording: string | null;
      once: string | null;
      raised_at: number;
      /** Set when it needs no more delivery to any channel. */
      settled_at: number | null;
    };
    /** The last attempt to deliver an alert on a channel. */
    alert_deliveries: {
      alert: string;
      channel: string;
      /** Null in rows written by 0.2.0 or earlier. */
      fingerprint: string | null;
      tried_at: number;
      error: string | null;
    };
  }
}

const alertsMigration: Migration = {
  name: '0003-alerts',
  async up({ schema }) {
    await schema
      .createTable('alerts')
      .addColumn('id', 'text', primaryKey)
      .addColumn('type', 'text', notNull)
      .addColumn('text', 'text', notNull)
      .addColumn('data', 'text', notNull)
      .addColumn('once', 'text', (column) => column.unique())
      .addColumn('raised_at', 'bigint', notNull)
      .addColumn('settled_at', 'bigint')
      .execute();
    await schema.createIndex('alerts_unsettled').on('alerts').columns(['settled_at', 'id']).execute();
    await schema
      .createTable('alert_deliveries')
      .addColumn('alert', 'text', notNull)
      .addColumn('channel', 'text', notNull)
      .addColumn('tried_at', 'bigint', notNull)
      .addColumn('error', 'text')
      .addPrimaryKeyConstraint('alert_deliveries_key', ['alert', 'channel'])
      .execute();
  },
};

const channelFingerprintsMigration: Migration = {
  name: '0032-channel-fingerprints',
  up: ({ schema }) => schema.alterTable('alert_deliveries').addColumn('fingerprint', 'text').execute(),
};

const alertWordingMigration: Migration = {
  name: '0042-alert-wording',
  up: ({ schema }) => schema.alterTable('alerts').addColumn('wording', 'text').execute(),
};

/** How long an alert that some channel has not accepted is retried. */
const UNDELIVERED_KEPT_MS = 365 * DAY;

export const expiries = [
  defineExpiry('alerts', ['id'], (eb, { historyFrom }) => eb('settled_at', '<', historyFrom)),

  defineExpiry('alerts', ['id'], (eb, { now, historyFrom }) =>
    eb('settled_at', 'is', null).and('id', '<', firstIdAt(Math.min(historyFrom, now - UNDELIVERED_KEPT_MS))),
  ),

  defineExpiry('alert_deliveries', ['alert', 'channel'], (eb) =>
    eb.not(eb.exists(eb.selectFrom('alerts').select('id').whereRef('id', '=', 'alert_deliveries.alert'))),
  ),
];

export const migrations = [alertsMigration, channelFingerprintsMigration, alertWordingMigration];
