// Which alerts a channel is still owed, and which of them are held back to share one push. Only reports of a change
// are merged, since the owner's own work makes bursts of those. Every other alert goes out at once, and alone.

import type { ExpressionBuilder } from 'kysely';
import { MINUTE } from '../../platform/clock.ts';
import { readRunningSettings } from '../../platform/config/running.ts';
import type { Context } from '../../platform/context.ts';
import { firstIdAt } from '../../platform/ids.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import type { AlertChannel } from './channels.ts';
import { fitsOnePush } from './push.ts';
import type { StoredAlert } from './raise.ts';

const MERGED_TYPES = ['access.changed', 'settings.changed'];
/** Changes belong to one burst until there has been none for this long. */
const QUIET_MS = MINUTE;
const LONGEST_HOLD_MS = 3 * MINUTE;
const PAGE = 50;

type AlertQuery = ReturnType<typeof pendingAlerts>;

export async function* duePushes(context: Context, channel: AlertChannel): AsyncIterable<StoredAlert[]> {
  yield* groupByPush(context, channel, (await selectDue(context, channel)).due);
}

/** Those that wait for the end of a burst. */
export async function* heldPushes(context: Context, channel: AlertChannel): AsyncIterable<StoredAlert[]> {
  const changes = pendingAlerts(context.store.db, channel).where('type', 'in', MERGED_TYPES);
  if (await isInBurst(context, channel)) yield* groupByPush(context, channel, changes);
}

/** Alerts that go alone come first, then the merged ones. */
async function* groupByPush(context: Context, channel: AlertChannel, alerts: AlertQuery) {
  const merged: StoredAlert[][] = [];
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: StoredAlert[] = await alerts
      .selectAll()
      .where('id', '>', after)
      .orderBy('id')
      .limit(PAGE)
      .execute();
    for (const alert of page) {
      const last = merged.at(-1);
      if (!merges(channel) || !MERGED_TYPES.includes(alert.type)) yield [alert];
      else if (last && fitsOnePush(context, [...last, alert])) last.push(alert);
      else merged.push([alert]);
    }
    after = page.at(-1)?.id;
  }
  yield* merged;
}

export async function newestDueId(context: Context, channel: AlertChannel): Promise<string | undefined> {
  const { due } = await selectDue(context, channel);
  return (await due.select('id').orderBy('id', 'desc').limit(1).executeTakeFirst())?.id;
}

/** A webhook is read by a program, which gets each alert with its own fields. */
function merges({ kind }: AlertChannel): boolean {
  return kind !== 'webhook';
}

/** The query is wrapped, since Kysely's cannot be the value of a promise. */
async function selectDue(context: Context, channel: AlertChannel) {
  const pending = pendingAlerts(context.store.db, channel);
  const isHeld = await isInBurst(context, channel);
  return { due: isHeld ? pending.where('type', 'not in', MERGED_TYPES) : pending };
}

/** The first change after a quiet minute is pushed at once. Those that follow it wait for the next quiet minute. */
async function isInBurst(context: Context, channel: AlertChannel): Promise<boolean> {
  if (!merges(channel)) return false;
  const { db } = context.store;
  const { oldest, newest } = await pendingAlerts(db, channel)
    .where('type', 'in', MERGED_TYPES)
    .select((eb) => [eb.fn.min('raised_at').as('oldest'), eb.fn.max('raised_at').as('newest')])
    .executeTakeFirstOrThrow();
  if (oldest === null) return false;
  const wait = Math.min(newest + QUIET_MS, oldest + LONGEST_HOLD_MS) - context.clock.now();
  if (wait <= 0 || wait > LONGEST_HOLD_MS) return false;

  const recentPush = db
    .selectFrom('alerts')
    .select('id')
    .where('id', '>=', firstIdAt(oldest - QUIET_MS))
    .where('type', 'in', MERGED_TYPES)
    .where((eb) => acceptedBy(eb, channel));
  if (!(await recentPush.limit(1).executeTakeFirst())) return false;
  // With no relay running, nothing would send them later.
  return (await readRunningSettings(context)).some(({ process }) => process === 'serve');
}

function pendingAlerts(db: Db, channel: AlertChannel) {
  return db
    .selectFrom('alerts')
    .where('settled_at', 'is', null)
    .where((eb) => eb.not(acceptedBy(eb, channel)));
}

export function acceptedBy(eb: ExpressionBuilder<Tables, 'alerts'>, channel: AlertChannel) {
  return eb.exists(
    eb
      .selectFrom('alert_deliveries')
      .select('alert')
      .whereRef('alert', '=', 'alerts.id')
      .where(attemptsOnChannel(channel))
      .where('error', 'is', null),
  );
}

/** Selects the attempts that were made on a channel, whatever its position in the settings was then. */
export function attemptsOnChannel({ id, fingerprint }: AlertChannel) {
  return (eb: ExpressionBuilder<Tables, 'alert_deliveries'>) =>
    eb('fingerprint', '=', fingerprint).or(eb('fingerprint', 'is', null).and('channel', '=', id));
}
