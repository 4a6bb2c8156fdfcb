// When a room's posting or reading is tried again after a setback, and when the owner is told.

import { DAY, MINUTE, utcDate } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { backoff } from '../../platform/outbound/outcome.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import { type Alert, raise } from '../../relay/alerts/raise.ts';
import { ownFailure, Setback } from './setbacks.ts';

export type Fault = Tables['room_faults'];
type Work = Pick<Fault, 'room' | 'work'>;

/** People are waiting, so a room is tried more often than a bell. */
const LONGEST_BACKOFF_MS = 5 * MINUTE;
/** How long an outage may last before the owner is told. */
const PATIENCE_MS = 15 * MINUTE;

/** `busy`: another replica has the room, so nothing was tried. */
export type Step = 'done' | 'more' | 'busy';

/**
 * Holds a job back for as long as its last setback asks, in this process and in every other.
 * The job may then give the instant at which it wants to run next.
 */
export function patiently(
  context: Context,
  work: Work,
  job: (stopping: AbortSignal) => Promise<Step>,
): (stopping: AbortSignal) => Promise<number | undefined> {
  const { store, clock, log } = context;
  let justStarted = true;

  return async (stopping) => {
    const fault = await faultOf(store.db, work);
    // A restart is how the owner says that the settings are mended. It ends no rate limit.
    const mended = justStarted && fault?.failures !== 0;
    justStarted = false;
    if (fault && fault.retry_at > clock.now() && !mended) return fault.retry_at;

    try {
      const step = await job(stopping);
      if (fault && step !== 'busy' && !stopping.aborted) await clear(context, fault);
      return step === 'more' ? clock.now() : undefined;
    } catch (error) {
      // Being cut off is no fault of Discord's.
      if (stopping.aborted) return undefined;
      const setback = error instanceof Setback ? error : ownFailure();
      if (setback !== error) log.error({ ...work, err: error }, 'a room is held up');
      else if (setback.kind !== 'pause') log.warn({ ...work, reason: setback.message }, 'a room is held up');
      return save(context, worsened(work, fault, setback, clock.now()));
    }
  };
}

function worsened(work: Work, before: Fault | undefined, setback: Setback, now: number): Fault {
  const { kind, message: reason, remedy, waitMs } = setback;
  const failures = kind === 'pause' ? 0 : (before?.failures ?? 0) + 1;
  const since = before && failures > 1 ? before.since : now;
  const least =
    kind === 'pause' ? 0 : kind === 'gone' ? DAY : Math.min(backoff(failures), LONGEST_BACKOFF_MS);
  const retry_at = now + Math.min(Math.max(least, waitMs), DAY);
  const down = (kind !== 'pause' && kind !== 'outage') || retry_at - since >= PATIENCE_MS;
  return { ...work, reason, remedy, failures, since, retry_at, down: Number(down) };
}

async function save({ store, clock }: Context, fault: Fault): Promise<number> {
  await store.write(async (tx) => {
    await tx.db
      .insertInto('room_faults')
      .values(fault)
      .onConflict((conflict) => conflict.columns(['room', 'work']).doUpdateSet(fault))
      .execute();
    if (fault.down) await raise(tx, clock.now(), roomDown(fault, clock.now()));
  });
  return fault.retry_at;
}

/** Only this fault: another replica may have met a newer one meanwhile. */
async function clear({ store }: Context, { room, work, retry_at }: Fault): Promise<void> {
  await store.write(({ db }) =>
    db
      .deleteFrom('room_faults')
      .where((eb) => eb.and({ room, work, retry_at }))
      .execute(),
  );
}

function faultOf(db: Db, work: Work): Promise<Fault | undefined> {
  return db
    .selectFrom('room_faults')
    .selectAll()
    .where((eb) => eb.and(work))
    .executeTakeFirst();
}

/** Those of which the owner has been told. */
export function lastingFaults(db: Db): Promise<Fault[]> {
  return db.selectFrom('room_faults').selectAll().where('down', '=', 1).execute();
}

export async function whatIsDown(db: Db): Promise<(room: string, work: Fault['work']) => boolean> {
  const faults = await lastingFaults(db);
  return (room, work) => faults.some((fault) => fault.room === room && fault.work === work);
}

export type Hindrance = Pick<Fault, 'room' | 'work' | 'reason' | 'remedy'>;

export function inWords({ room, work, reason }: Hindrance): string {
  return `${work === 'posting' ? `Letters to ${room} cannot be posted` : `Answers from ${room} cannot be read`}: ${reason}.`;
}

export function roomDown(hindrance: Hindrance, now: number): Alert {
  const { room, work, reason, remedy } = hindrance;
  return {
    type: 'room.down',
    text: `${inWords(hindrance)}\n${remedy}\nTo check it, run: waxbell doctor`,
    data: { room, work, reason },
    once: `${room}:${work}:${reason}:${utcDate(now)}`,
  };
}
