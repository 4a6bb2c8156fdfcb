// An open agent has its context, so its watch rings first. Its other bells ring only for mail that then stays unread.

import { MINUTE } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { Due } from '../ringing/due.ts';
import type { NonQuietUnreadRange } from '../ringing/schedule.ts';
import { readBellState } from '../ringing/state.ts';
import type { Bell } from '../settings.ts';
import { isWatched, WATCH_SUFFIX } from './presence.ts';

export const HEAD_START_MS = 5 * MINUTE;

/**
 * Delays one bell's first ring for new mail, and not its retries or reminders. The delay is counted here and not from
 * the watch's ring, so that a watcher which never rings cannot silence the owner's bells.
 */
export function withWatchHeadStart(
  { store: { db }, clock }: Context,
  checkDue: (bell: Bell) => Promise<Due>,
): (bell: Bell) => Promise<Due> {
  let waiting: { firstUnread: number; until: number } | undefined;

  return async (bell) => {
    const due = await checkDue(bell);
    const unread = due.ringFor;
    if (!unread) {
      waiting = undefined;
      return due;
    }
    const now = clock.now();
    if (waiting?.firstUnread !== unread.first_loud)
      waiting = { firstUnread: unread.first_loud, until: now + HEAD_START_MS };
    const { until } = waiting;
    if (now >= until || !(await isLeftToWatch(db, bell.agent, unread, now))) return due;
    const { rung_seq, failures } = await readBellState(db, bell.stateId);
    return unread.last_loud > rung_seq && failures === 0 ? { checkAt: until } : due;
  };
}

/** Whether the agent's watch has just rung for this mail, or can be expected to. */
export async function isLeftToWatch(
  db: Db,
  agent: string,
  unread: NonQuietUnreadRange,
  now: number,
): Promise<boolean> {
  const watch = await readBellState(db, agent + WATCH_SUFFIX);
  if (watch.paused_at !== null || watch.failures > 0) return false;
  const hasJustRung = watch.rung_seq >= unread.last_loud && now < watch.rung_at + HEAD_START_MS;
  return hasJustRung || isWatched(db, agent, now);
}
