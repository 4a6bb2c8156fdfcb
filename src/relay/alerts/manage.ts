// What the owner's commands do with alerts: list them, try the channels, and deliver without a relay.

import { withAbort } from '../../platform/abort.ts';
import { iso, SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { UsageError } from '../../platform/errors.ts';
import { orderedId } from '../../platform/ids.ts';
import { channelsNotLoaded, configuredAlertChannels } from './channels.ts';
import { attemptAlertDelivery, deliverPendingAlerts } from './delivery.ts';

export interface AlertDelivery {
  channel: string;
  delivered: boolean;
  error?: string;
}

export interface ListedAlert {
  id: string;
  type: string;
  text: string;
  raised_at: string;
  deliveries: AlertDelivery[];
}

/** How long a CLI command tries to deliver its alerts. The relay delivers any that remain. */
const COMMAND_TIMEOUT_MS = 5 * SECOND;

/** Newest first. */
export async function listAlerts({ store: { db } }: Context, limit: number): Promise<ListedAlert[]> {
  const newest = db.selectFrom('alerts').orderBy('id', 'desc').limit(limit);
  const alerts = await newest.selectAll().execute();
  const attempts = await db
    .selectFrom('alert_deliveries')
    .selectAll()
    .where('alert', 'in', newest.select('id'))
    .orderBy('channel')
    .execute();
  return alerts.map(({ id, type, text, raised_at }) => ({
    id,
    type,
    text,
    raised_at: iso(raised_at),
    deliveries: attempts
      .filter(({ alert }) => alert === id)
      .map(({ channel, error }) => ({ channel, delivered: error === null, error: error ?? undefined })),
  }));
}

/** Sends one alert to every channel. It is stored as settled, so that it is never retried. */
export async function testAlerts(context: Context): Promise<AlertDelivery[]> {
  const { store, clock, settings, home } = context;
  const channels = configuredAlertChannels(settings);
  if (channels.length === 0)
    throw new UsageError(`There is no channel to test. Add one under alerts in ${home.settingsFile}`);

  const now = clock.now();
  const text = 'This is a test. Alerts from waxbell reach you here.';
  const alert = {
    id: orderedId(now),
    type: 'alert.test',
    text,
    data: '{}',
    once: null,
    raised_at: now,
    settled_at: now,
  };
  await store.write(({ db }) => db.insertInto('alerts').values(alert).execute());
  const notLoaded = await channelsNotLoaded(context);
  return Promise.all(
    channels.map(async (channel) => {
      if (notLoaded.some(({ id }) => id === channel.id))
        return { channel: channel.id, delivered: false, error: 'the running relay has not taken up these settings' };
      const outcome = await attemptAlertDelivery(context, channel, alert, new AbortController().signal);
      const delivered = outcome.result === 'accepted';
      return { channel: channel.id, delivered, error: delivered ? undefined : outcome.reason };
    }),
  );
}

/** A CLI command's alerts must arrive even when no relay runs, so the command makes the first attempt itself. */
export async function deliverAlertsRaisedSince(context: Context, since: number): Promise<void> {
  const { store, settings, log } = context;
  const waiting = store.db.selectFrom('alerts').select('id').where('settled_at', 'is', null);
  if (!(await waiting.where('raised_at', '>=', since).limit(1).executeTakeFirst())) return;

  await withAbort({ timeoutMs: COMMAND_TIMEOUT_MS }, (signal) =>
    Promise.all(
      configuredAlertChannels(settings).map(async (channel) => {
        const { failure } = await deliverPendingAlerts(context, channel, signal);
        if (failure)
          log.warn(`An alert did not reach ${channel.id} (${failure.reason}). The relay will retry it.`);
      }),
    ),
  );
}
