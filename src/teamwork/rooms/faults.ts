// When a room's posting or reading is tried again after an error, and when the owner is alerted.

import { DAY, MINUTE, utcDate } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { composeMessage, type Message } from '../../platform/messages.ts';
import { NO_FAILURES, type RetryPolicy, scheduleRetry, shouldAlertOwner } from '../../platform/retry.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import { type Alert, raiseAlert } from '../../relay/alerts/raise.ts';
import { internalFailure, RoomError } from './discord/errors.ts';
import { messages } from './messages.ts';

export type RoomFault = Tables['room_faults'];
type RoomWork = Pick<RoomFault, 'room' | 'work'>;

/** People wait for a room's posts, so a room is retried more often than a bell. */
const RETRY_POLICY: RetryPolicy = { maxBackoffMs: 5 * MINUTE, jitter: 0 };

/** `busy`: another replica holds the room's lease, so nothing was tried. */
export type RoomStep = 'done' | 'more' | 'busy';

export type RoomJob = (stopping: AbortSignal) => Promise<RoomStep>;

/**
 * Wraps a job so that after an error no process runs it until the stored retry time.
 * The wrapper returns when it should next be called, if it has a preference.
 */
export function withBackoff(context: Context, work: RoomWork, job: RoomJob) {
  const { store, clock, log } = context;
  let justStarted = true;

  return async (stopping: AbortSignal): Promise<number | undefined> => {
    const fault = await readFault(store.db, work);
    // A room starts afresh when its settings are corrected, so a start skips the backoff, but not a rate limit.
    const skipBackoff = justStarted && fault?.failures !== 0;
    justStarted = false;
    if (fault && fault.retry_at > clock.now() && !skipBackoff) return fault.retry_at;

    try {
      const step = await job(stopping);
      if (fault && step !== 'busy' && !stopping.aborted) await clearFault(context, fault);
      return step === 'more' ? clock.now() : undefined;
    } catch (error) {
      // A request that we aborted does not count as a failure.
      if (stopping.aborted) return undefined;
      const roomError = error instanceof RoomError ? error : internalFailure();
      if (roomError !== error) log.error({ ...work, err: error }, 'a room is held up');
      else if (roomError.kind !== 'rate_limit')
        log.warn({ ...work, reason: roomError.message }, 'a room is held up');
      return saveFault(context, nextFault(work, fault, roomError, clock.now()), roomError);
    }
  };
}

function nextFault(
  work: RoomWork,
  before: RoomFault | undefined,
  roomError: RoomError,
  now: number,
): RoomFault {
  const { kind, message: reason, remedy, waitMs } = roomError;
  const isRateLimit = kind === 'rate_limit';
  // A rate limit is not a failure: it has no backoff, and it ends a series of failures.
  const series = before?.failures && !isRateLimit ? before : { ...NO_FAILURES, since: now };
  const retry = scheduleRetry(
    { failures: series.failures, waited_ms: now - series.since },
    { retryAfterMs: kind === 'unauthorized' ? DAY : waitMs },
    now,
    isRateLimit ? { ...RETRY_POLICY, maxBackoffMs: 0 } : RETRY_POLICY,
  );
  const needsOwner = !isRateLimit && kind !== 'outage';
  return {
    ...work,
    reason,
    remedy: remedy.en,
    failures: isRateLimit ? 0 : retry.failures,
    since: series.since,
    retry_at: retry.retry_at,
    down: Number(needsOwner || shouldAlertOwner(retry)),
  };
}

async function saveFault({ store, clock }: Context, fault: RoomFault, error: RoomError): Promise<number> {
  await store.write(async (tx) => {
    await tx.db
      .insertInto('room_faults')
      .values(fault)
      .onConflict((conflict) => conflict.columns(['room', 'work']).doUpdateSet(fault))
      .execute();
    if (fault.down) await raiseAlert(tx, clock.now(), roomDownAlert(fault, error, clock.now()));
  });
  return fault.retry_at;
}

/** Deletes only this fault: another replica may have stored a newer one. */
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

/** The faults that have raised an alert. */
export function reportedFaults(db: Db): Promise<RoomFault[]> {
  return db.selectFrom('room_faults').selectAll().where('down', '=', 1).execute();
}

export async function loadRoomDownPredicate(
  db: Db,
): Promise<(room: string, work: RoomFault['work']) => boolean> {
  const faults = await reportedFaults(db);
  return (room, work) => faults.some((fault) => fault.room === room && fault.work === work);
}

export type FaultDescription = Pick<RoomFault, 'room' | 'work' | 'reason' | 'remedy'>;

export function describeFault({ room, work, reason }: FaultDescription): string {
  return faultMessage(
    { room, work },
    composeMessage(() => reason),
  ).en;
}

function faultMessage({ room, work }: RoomWork, reason: Message): Message {
  return (work === 'posting' ? messages.cannotPost : messages.cannotRead)(room, reason);
}

export function roomDownAlert({ room, work }: RoomWork, { reason, remedy }: RoomError, now: number): Alert {
  const lines = [faultMessage({ room, work }, reason), remedy, messages.checkIt];
  return {
    type: 'room.down',
    title: messages.downTitle(room),
    text: composeMessage((language) => lines.map((line) => line[language]).join('\n')),
    page: '/',
    data: { room, work, reason: reason.en },
    once: `${room}:${work}:${reason.en}:${utcDate(now)}`,
  };
}
