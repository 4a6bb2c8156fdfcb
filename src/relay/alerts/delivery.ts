// Carries stored alerts to each channel, oldest first, until the channel has accepted them.
// A crash between the call and its record repeats an alert; nothing loses one.

import type { ExpressionBuilder } from 'kysely';
import { withAbort } from '../../platform/abort.ts';
import type { Chore } from '../../platform/chores/chore.ts';
import { DAY, HOUR, SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import {
  type DeliveryFailure,
  type DeliveryOutcome,
  requestedDelay,
  retryDelay,
} from '../../platform/outbound/outcome.ts';
import { withLease } from '../../platform/store/leases.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import { type AlertChannel, alertChannelsIn, sendAlert } from './channels.ts';

/** How long alerts wait for a first channel to be set up. */
const BACKLOG_MS = 7 * DAY;
const PAGE = 50;

/** One chore for each channel, so that a dead one delays no other. */
export function alertDeliveryChores(context: Context): Chore[] {
  const couriers = alertChannelsIn(context.settings).map((channel) => channelChore(context, channel));
  return [...couriers, { name: 'settle alerts', pauseMs: HOUR, run: () => settleAlerts(context) }];
}

/** How a channel is failing. It is not stored, so a restart with mended settings tries at once. */
interface Setback {
  failures: number;
  retryAt: number;
  /** The end of the pause that the service asked for. */
  notBefore: number;
  /** The newest alert that was owed then. */
  newest: string;
}

function channelChore(context: Context, channel: AlertChannel): Chore {
  const { store, clock, log } = context;
  let setback: Setback | undefined;
  return {
    name: `alerts to ${channel.id}`,
    pauseMs: 5 * SECOND,
    nudgedBy: (nudge) => store.onHint('alerts', nudge),
    async run(stopping) {
      const newest = await newestPendingId(store.db, channel);
      if (newest === undefined) {
        setback = undefined;
        return undefined;
      }
      // A new alert is worth an attempt of its own, unless the service has asked for a pause.
      const dueAt = setback && (newest === setback.newest ? setback.retryAt : setback.notBefore);
      if (dueAt && dueAt > clock.now()) return dueAt;

      const { delivered, failure } = await deliverPendingAlerts(context, channel, stopping);
      // A service that takes some alerts and then says "too many" is working, so its backoff starts anew.
      const failures = delivered > 0 ? 1 : (setback?.failures ?? 0) + 1;
      setback = undefined;
      if (!failure || stopping.aborted) return undefined;

      log.warn(
        { channel: channel.id, reason: failure.reason },
        'an alert was not delivered and will be retried',
      );
      const now = clock.now();
      const retryAt = now + retryDelay(failures, failure);
      setback = { failures, retryAt, notBefore: now + requestedDelay(failure), newest };
      return retryAt;
    },
  };
}

interface DeliveryRun {
  delivered: number;
  /** The last one. */
  failure?: DeliveryFailure;
}

/** Delivers what a channel is owed, unless another process is doing so. */
export async function deliverPendingAlerts(
  context: Context,
  channel: AlertChannel,
  stopping: AbortSignal,
): Promise<DeliveryRun> {
  const { db } = context.store;
  const round: DeliveryRun = { delivered: 0 };

  async function pass(signal: AbortSignal): Promise<void> {
    for await (const alert of iteratePending(db, channel)) {
      if (signal.aborted) return;
      const outcome = await attemptAlertDelivery(context, channel, alert, signal);
      if (outcome.result === 'accepted') {
        round.delivered++;
        continue;
      }
      round.failure = outcome;
      // One alert that a service dislikes must not hold back those behind it.
      if (outcome.result === 'shut' || !outcome.aboutThisMessage) return;
    }
  }

  // A command that finds the lease taken leaves its alert to the holder, who therefore looks again.
  let held: boolean;
  do {
    held = await withLease(context, `alerts:${channel.id}`, (lost) =>
      withAbort({ signals: [stopping, lost] }, pass),
    );
  } while (held && !round.failure && !stopping.aborted && (await newestPendingId(db, channel)));
  await settleAlerts(context);
  return round;
}

/** Sends one alert on one channel, and records how it went. */
export async function attemptAlertDelivery(
  { store, clock }: Context,
  channel: AlertChannel,
  alert: Tables['alerts'],
  signal: AbortSignal,
): Promise<DeliveryOutcome> {
  const outcome = await sendAlert(channel, alert, clock.now(), signal);
  const result = {
    fingerprint: channel.fingerprint,
    tried_at: clock.now(),
    error: outcome.result === 'accepted' ? null : outcome.reason,
  };
  await store.write(({ db }) =>
    db
      .insertInto('alert_deliveries')
      .values({ alert: alert.id, channel: channel.id, ...result })
      .onConflict((conflict) => conflict.columns(['alert', 'channel']).doUpdateSet(result))
      .execute(),
  );
  return outcome;
}

async function* iteratePending(db: Db, channel: AlertChannel): AsyncIterable<Tables['alerts']> {
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: Tables['alerts'][] = await pendingAlerts(db, channel)
      .selectAll()
      .where('id', '>', after)
      .orderBy('id')
      .limit(PAGE)
      .execute();
    yield* page;
    after = page.at(-1)?.id;
  }
}

async function newestPendingId(db: Db, channel: AlertChannel): Promise<string | undefined> {
  return (await pendingAlerts(db, channel).select('id').orderBy('id', 'desc').limit(1).executeTakeFirst())
    ?.id;
}

function pendingAlerts(db: Db, channel: AlertChannel) {
  return db
    .selectFrom('alerts')
    .where('settled_at', 'is', null)
    .where((eb) => eb.not(acceptedBy(eb, channel)));
}

function acceptedBy(eb: ExpressionBuilder<Tables, 'alerts'>, channel: AlertChannel) {
  return eb.exists(
    eb
      .selectFrom('alert_deliveries')
      .select('alert')
      .whereRef('alert', '=', 'alerts.id')
      .where(attemptsOnChannel(channel))
      .where('error', 'is', null),
  );
}

/** Selects the attempts that were made on a channel, wherever it then stood in the list. */
export function attemptsOnChannel({ id, fingerprint }: AlertChannel) {
  return (eb: ExpressionBuilder<Tables, 'alert_deliveries'>) =>
    eb('fingerprint', '=', fingerprint).or(eb('fingerprint', 'is', null).and('channel', '=', id));
}

/** A settled alert is history: a channel that is added later does not get it. */
async function settleAlerts({ store, clock, settings }: Context): Promise<void> {
  const channels = alertChannelsIn(settings);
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
