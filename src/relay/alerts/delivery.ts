// Delivers stored alerts to each channel, oldest first, retrying until the channel accepts them. A crash between
// sending an alert and recording the result can repeat the alert, but not lose it.

import type { Chore } from '../../platform/chores/chore.ts';
import { DAY, HOUR, SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import {
  type DeliveryFailure,
  type DeliveryOutcome,
  NO_FAILURES,
  type RetryState,
  scheduleRetry,
  withDeliveryLease,
} from '../../platform/retry.ts';
import { type AlertChannel, configuredAlertChannels, sendAlerts } from './channels.ts';
import { acceptedBy, duePushes, heldPushes, newestDueId } from './pending.ts';
import type { StoredAlert } from './raise.ts';

/** While no channel is configured, alerts stay pending this long, for delivery to the first one added. */
const BACKLOG_MS = 7 * DAY;

/** One chore for each channel, so that a dead one delays no other. */
export function alertDeliveryChores(context: Context): Chore[] {
  const chores = configuredAlertChannels(context.settings).map((channel) => channelChore(context, channel));
  return [...chores, { name: 'settle alerts', pauseMs: HOUR, run: () => settleAlerts(context) }];
}

function channelChore(context: Context, channel: AlertChannel): Chore {
  const { store, clock, log } = context;
  // Kept only in memory, so that corrected settings, or a restart, retry at once.
  let retry: (RetryState & { newestId: string }) | undefined;
  return {
    name: `alerts to ${channel.id}`,
    madeFrom: { ...channel, id: undefined },
    pauseMs: 5 * SECOND,
    triggeredBy: (trigger) => store.onHint('alerts', trigger),
    async run(stopping) {
      const newestId = await newestDueId(context, channel);
      if (newestId === undefined) {
        retry = undefined;
        return undefined;
      }
      // A new alert skips the backoff, but not a delay that the service asked for.
      const dueAt = retry && (newestId === retry.newestId ? retry.retry_at : retry.not_before);
      if (dueAt && dueAt > clock.now()) return dueAt;

      const { delivered, failure } = await deliverPendingAlerts(context, channel, stopping);
      // A service that accepts some alerts before its rate limit is working, so its backoff restarts.
      const before = delivered > 0 || !retry ? NO_FAILURES : retry;
      retry = undefined;
      if (!failure || stopping.aborted) return undefined;

      const { reason } = failure;
      log.warn({ channel: channel.id, reason }, 'an alert was not delivered and will be retried');
      retry = { ...scheduleRetry(before, failure, clock.now()), newestId };
      return retry.retry_at;
    },
  };
}

interface DeliveryRun {
  delivered: number;
  /** The last failure, if there was one. */
  failure?: DeliveryFailure;
}

/** Delivers a channel's pending alerts, unless another process is doing so. */
export async function deliverPendingAlerts(
  context: Context,
  channel: AlertChannel,
  stopping: AbortSignal,
): Promise<DeliveryRun> {
  const run: DeliveryRun = { delivered: 0 };

  async function deliverAll({ signal }: { signal: AbortSignal }): Promise<void> {
    for await (const alerts of duePushes(context, channel)) {
      if (signal.aborted) return;
      const outcome = await attemptAlertDelivery(context, channel, alerts, signal);
      if (outcome.result === 'accepted') {
        run.delivered++;
        continue;
      }
      run.failure = outcome;
      // An alert that the service refuses must not block later ones.
      if (!outcome.aboutThisMessage) return;
    }
  }

  // A CLI command that cannot get the lease relies on its holder to deliver the alert, so check again after releasing it.
  let held: boolean;
  do {
    held = await withDeliveryLease(context, { lease: `alerts:${channel.id}`, stopping }, deliverAll);
  } while (held && !run.failure && !stopping.aborted && (await newestDueId(context, channel)));
  await settleAlerts(context);
  return run;
}

/** For a channel that is about to be changed or removed, which would otherwise never get them. */
export async function deliverHeldAlerts(context: Context, channel: AlertChannel): Promise<void> {
  for await (const alerts of heldPushes(context, channel)) {
    const { result } = await attemptAlertDelivery(context, channel, alerts, new AbortController().signal);
    if (result !== 'accepted') return;
  }
}

/** Sends one push on one channel, and records how it went. */
export async function attemptAlertDelivery(
  context: Context,
  channel: AlertChannel,
  alerts: StoredAlert[],
  signal: AbortSignal,
): Promise<DeliveryOutcome> {
  const { store, clock } = context;
  const outcome = await sendAlerts(context, channel, alerts, signal);
  const result = {
    fingerprint: channel.fingerprint,
    tried_at: clock.now(),
    error: outcome.result === 'accepted' ? null : outcome.reason,
  };
  await store.write(({ db }) =>
    db
      .insertInto('alert_deliveries')
      .values(alerts.map(({ id }) => ({ alert: id, channel: channel.id, ...result })))
      .onConflict((conflict) => conflict.columns(['alert', 'channel']).doUpdateSet(result))
      .execute(),
  );
  return outcome;
}

/** Marks the alerts that need no more delivery. A channel that is added later does not get them. */
async function settleAlerts({ store, clock, settings }: Context): Promise<void> {
  const channels = configuredAlertChannels(settings);
  await store.write(({ db }) =>
    db
      .updateTable('alerts')
      .set({ settled_at: clock.now() })
      .where('settled_at', 'is', null)
      .where((eb) =>
        channels.length > 0
          ? eb.and(channels.map((channel) => acceptedBy(eb, channel)))
          : eb('raised_at', '<', clock.now() - BACKLOG_MS),
      )
      .execute(),
  );
}
