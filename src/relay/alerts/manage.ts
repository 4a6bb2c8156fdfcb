// What the owner's commands do with alerts: list them, try the channels, and deliver without a relay.

import { withAbort } from '../../platform/abort.ts';
import { iso, SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { UsageError } from '../../platform/errors.ts';
import type { Language } from '../../platform/messages.ts';
import { type AlertChannel, channelsNotLoaded, configuredAlertChannels } from './channels.ts';
import { attemptAlertDelivery, deliverPendingAlerts } from './delivery.ts';
import { messages } from './messages.ts';
import { wordingOf } from './push.ts';
import { type Alert, toStoredAlert } from './raise.ts';

export interface AlertDelivery {
  channel: string;
  delivered: boolean;
  error?: string;
}

export interface ListedAlert {
  id: string;
  type: string;
  title: string;
  text: string;
  /** The console's page that deals with it. */
  page: string;
  raised_at: string;
  /** Whether the relay will still send it to a channel that has not taken it. */
  pending: boolean;
  deliveries: AlertDelivery[];
}

/** How long a CLI command tries to deliver its alerts. The relay delivers any that remain. */
const COMMAND_TIMEOUT_MS = 5 * SECOND;

/** Newest first. */
export async function listAlerts(
  { store: { db } }: Context,
  limit: number,
  language: Language = 'en',
): Promise<ListedAlert[]> {
  const newest = db.selectFrom('alerts').orderBy('id', 'desc').limit(limit);
  const alerts = await newest.selectAll().execute();
  const attempts = await db
    .selectFrom('alert_deliveries')
    .selectAll()
    .where('alert', 'in', newest.select('id'))
    .orderBy('channel')
    .execute();
  return alerts.map((stored) => {
    const { id, type, raised_at, settled_at } = stored;
    const { title, text, page } = wordingOf(stored);
    return {
      id,
      type,
      title: title[language],
      text: text[language],
      page,
      raised_at: iso(raised_at),
      pending: settled_at === null,
      deliveries: attempts
        .filter(({ alert }) => alert === id)
        .map(({ channel, error }) => ({ channel, delivered: error === null, error: error ?? undefined })),
    };
  });
}

/** A channel that the running relay does not have fails untried, since it would get no real alert. Without an id, all are tested. */
export async function testAlerts(context: Context, only?: string): Promise<AlertDelivery[]> {
  const channels = configuredAlertChannels(context.settings).filter(({ id }) => !only || id === only);
  if (channels.length === 0) throw new UsageError(messages.noChannelToTest);
  const absent = await channelsNotLoaded(context);
  const notLoaded = channels.map(({ id }) => id).filter((id) => absent.some((each) => each.id === id));
  const loaded = channels.filter(({ id }) => !notLoaded.includes(id));
  const error = 'the running relay has not taken up these settings';
  return [
    ...(await sendAlertNow(context, loaded, {
      type: 'alert.test',
      title: messages.testTitle,
      text: messages.test,
    })),
    ...notLoaded.map((channel) => ({ channel, delivered: false, error })),
  ];
}

/** Sends an alert to these channels alone. It is stored as settled, so that it is never retried. */
export async function sendAlertNow(
  context: Context,
  channels: AlertChannel[],
  alert: Alert,
): Promise<AlertDelivery[]> {
  const now = context.clock.now();
  const stored = { ...toStoredAlert(alert, now), settled_at: now };
  await context.store.write(({ db }) => db.insertInto('alerts').values(stored).execute());
  return Promise.all(
    channels.map(async (channel) => {
      const outcome = await attemptAlertDelivery(context, channel, [stored], new AbortController().signal);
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
