// Each doorbell process stores a heartbeat, and `serve` alerts the owner when there is none.

import type { Chore } from '../../platform/chores/chore.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { randomId } from '../../platform/ids.ts';
import type { Db } from '../../platform/store/store.ts';
import { raiseAlertInOwnTransaction } from '../alerts/raise.ts';
import { doorbellDownAlert } from './ringing/alerts.ts';
import { fingerprintedBells } from './settings.ts';
import { subscribedBells } from './subscriptions/bells.ts';

const HEARTBEAT_INTERVAL_MS = 5 * SECOND;
const HEARTBEAT_TTL_MS = 15 * SECOND;
/** Delays the alert, so that a restart or a machine waking from sleep does not raise one. */
const GRACE_MS = 10 * SECOND;

/** Stores the first heartbeat, and returns the chore that renews it. */
export async function startHeartbeat({ store, clock }: Context): Promise<Chore> {
  const id = randomId('doorbell');
  const liveFor = (ms: number) =>
    store.write(async ({ db }) => {
      const alive_until = clock.now() + ms;
      await db
        .insertInto('doorbells')
        .values({ id, alive_until })
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ alive_until }))
        .execute();
    });
  await liveFor(HEARTBEAT_TTL_MS);
  await store.write(({ db }) => db.deleteFrom('doorbells').where('alive_until', '<', clock.now()).execute());
  return {
    name: 'heartbeat',
    pauseMs: HEARTBEAT_INTERVAL_MS,
    run: () => liveFor(HEARTBEAT_TTL_MS),
    finish: () => liveFor(0),
  };
}

/** The instant until which some doorbell counts as running. */
async function aliveUntil(db: Db): Promise<number | undefined> {
  const latest = db.selectFrom('doorbells').select('alive_until').orderBy('alive_until', 'desc').limit(1);
  return (await latest.executeTakeFirst())?.alive_until;
}

export async function isDoorbellRunning(db: Db, now: number): Promise<boolean> {
  return ((await aliveUntil(db)) ?? 0) > now;
}

/** A chore of `serve`. It raises no alert while there are no bells. */
export function doorbellWatchdog(context: Context): Chore {
  const { store, clock, settings } = context;
  let missedSince: number | undefined;
  let lastAlert: string | undefined;

  async function run(): Promise<void> {
    const lastAlive = await aliveUntil(store.db);
    const hasBells = fingerprintedBells(settings).length > 0;
    const needed = hasBells || (await subscribedBells(store.db, clock.now())).length > 0;
    missedSince = needed && (lastAlive ?? 0) <= clock.now() ? (missedSince ?? clock.now()) : undefined;
    if (missedSince === undefined || clock.now() < missedSince + GRACE_MS) return;
    const alert = doorbellDownAlert(lastAlive, clock.now());
    if (lastAlert !== alert.once) await raiseAlertInOwnTransaction(context, alert);
    lastAlert = alert.once;
  }
  return { name: 'watch the doorbell', pauseMs: HEARTBEAT_INTERVAL_MS, run };
}
