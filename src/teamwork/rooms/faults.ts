// When a room's posting or reading is tried again after a setback, and when the owner is told.

import { DAY, MINUTE, utcDate } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { backoff } from '../../platform/outbound/outcome.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import { type Alert, raiseAlert } from '../../relay/alerts/raise.ts';
import { internalFailure, RoomError } from './discord/errors.ts';

export type RoomFault = Tables['room_faults'];
type RoomWork = Pick<RoomFault, 'room' | 'work'>;

/** People are waiting, so a room is tried more often than a bell. */
const LONGEST_BACKOFF_MS = 5 * MINUTE;
/** How long an outage may last before the owner is told. */
const PATIENCE_MS = 15 * MINUTE;

/** `busy`: another replica has the room, so nothing was tried. */
export type RoomStep = 'done' | 'more' | 'busy';

/**
 * Holds a job back for as long as its last setback asks, in this process and in every other.
 * The job may then give the instant at which it wants to run next.
 */
export function withBackoff(
  context: Context,
  work: RoomWork,
  job: (stopping: AbortSignal) => Promise<RoomStep>,
): (stopping: AbortSignal) => Promise<number | undefined> {
  const { store, clock, log } = context;
  let justStarted = true;

  return async (stopping) => {
    const fault = await readFault(store.db, work);
    // A restart is how the owner says that the settings are mended. It ends no rate limit.
    const mended = justStarted && fault?.failures !== 0;
    justStarted = false;
    if (fault && fault.retry_at > clock.now() && !mended) return fault.retry_at;

    try {
      const step = await job(stopping);
      if (fault && step !== 'busy' && !stopping.aborted) await clearFault(context, fault);
      return step === 'more' ? clock.now() : undefined;
    } catch (error) {
      // Being cut off is no fault of Discord's.
      if (stopping.aborted) return undefined;
      const setback = error instanceof RoomError ? error : internalFailure();
      if (setback !== error) log.error({ ...work, err: error }, 'a room is held up');
      else if (setback.kind !== 'pause') log.warn({ ...work, reason: setback.message }, 'a room is held up');
      return saveFault(context, nextFault(work, fault, setback, clock.now()));
    }
  };
}

function nextFault(
  work: RoomWork,
  before: RoomFault | undefined,
  setback: RoomError,
  now: number,
): RoomFault {
  const { kind, message: reason, remedy, waitMs } = setback;
  const failures = kind === 'pause' ? 0 : (before?.failures ?? 0) + 1;
  const since = before && failures > 1 ? before.since : now;
  const least =
    kind === 'pause' ? 0 : kind === 'gone' ? DAY : Math.min(backoff(failures), LONGEST_BACKOFF_MS);
  const retry_at = now + Math.min(Math.max(least, waitMs), DAY);
  const down = (kind !== 'pause' && kind !== 'outage') || retry_at - since >= PATIENCE_MS;
  return { ...work, reason, remedy, failures, since, retry_at, down: Number(down) };
}

async function saveFault({ store, clock }: Context, fault: RoomFault): Promise<number> {
  await store.write(async (tx) => {
    await tx.db
      .insertInto('room_faults')
      .values(fault)
      .onConflict((conflict) => conflict.columns(['room', 'work']).doUpdateSet(fault))
      .execute();
    if (fault.down) await raiseAlert(tx, clock.now(), roomDownAlert(fault, clock.now()));
  });
  return fault.retry_at;
}

/** Only this fault: another replica may have met a newer one meanwhile. */
async function clearFault({ store }: Context, { room, work, retry_at }: RoomFault): Promise<void> {
  await store.write(({ db }) =>
    db
      .deleteFrom('room_faults')
      .where((eb) => eb.and({ room, work, retry_at }))
      .execute(),
  );
}

function readFault(db: Db, work: RoomWork): Promise<RoomFault | undefined> {
  return db
    .selectFrom('room_faults')
    .selectAll()
    .where((eb) => eb.and(work))
    .executeTakeFirst();
}

/** Those of which the owner has been told. */
export function reportedFaults(db: Db): Promise<RoomFault[]> {
  return db.selectFrom('room_faults').selectAll().where('down', '=', 1).execute();
}

export async function loadIsDown(db: Db): Promise<(room: string, work: RoomFault['work']) => boolean> {
  const faults = await reportedFaults(db);
  return (room, work) => faults.some((fault) => fault.room === room && fault.work === work);
}

export type FaultDescription = Pick<RoomFault, 'room' | 'work' | 'reason' | 'remedy'>;

export function describeFault({ room, work, reason }: FaultDescription): string {
  return `${work === 'posting' ? `Letters to ${room} cannot be posted` : `Answers from ${room} cannot be read`}: ${reason}.`;
}

export function roomDownAlert(hindrance: FaultDescription, now: number): Alert {
  const { room, work, reason, remedy } = hindrance;
  return {
    type: 'room.down',
    text: `${describeFault(hindrance)}\n${remedy}\nTo check it, run: waxbell doctor`,
    data: { room, work, reason },
    once: `${room}:${work}:${reason}:${utcDate(now)}`,
  };
}
