// Answers a watcher's poll. The watch follows the same schedule as any bell, but `serve` rings it, by giving a ring to
// one of the polls that wait. The ring stays pending until its watcher reports on it, so a cut connection loses none.

import { SECOND } from '../../../platform/clock.ts';
import type { Context, Relay } from '../../../platform/context.ts';
import { randomId } from '../../../platform/ids.ts';
import type { DeliveryOutcome } from '../../../platform/retry.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import { readBox } from '../../boxes/counters.ts';
import { createDueCheck, saveRingOutcome } from '../ringing/due.ts';
import { type BellState, initialBellState, nextRingAt, withPendingRing } from '../ringing/schedule.ts';
import { findExhaustedRingBudget, lockBellState, readBellState, saveBellState } from '../ringing/state.ts';
import { unconfirmedBellOf, type WatchBell, watchBellOf } from './bell.ts';
import {
  attachWatcher,
  detachWatcher,
  findOtherWatchers,
  isWatched,
  type WatcherLease,
  watcherLease,
} from './presence.ts';
import { RING_HOLD_MS, type RingReport, type WatchPoll } from './protocol.ts';
import { watchSettings } from './settings.ts';

/** How long a watcher counts as attached after its poll should have been answered. */
export const ATTACHED_GRACE_MS = 15 * SECOND;

/** How long a new ring is left to the newest watcher, which may be between two polls, or gone. */
export const NEWEST_FIRST_MS = SECOND;

/** The reason is fixed, since a watcher must not put its own text before the owner. */
const OUTCOMES: Record<'accepted' | 'failed', DeliveryOutcome> = {
  accepted: { result: 'accepted' },
  failed: { result: 'failed', reason: "the watcher's command failed" },
};

/** Returns the id of a ring, if one falls due in time. */
export async function answerPoll(relay: Relay, poll: WatchPoll, call: ToolCall): Promise<string | undefined> {
  const { store, clock, ringWatcher } = relay;
  const { watcher, first = false, last, unconfirmed, wait_seconds, report } = poll;
  const watch = watchBellOf(relay, call.caller.agent);
  const bell = unconfirmed ? unconfirmedBellOf(watch) : watch;
  const until = clock.now() + wait_seconds * SECOND + ATTACHED_GRACE_MS;
  const lease = watcher && !unconfirmed ? watcherLease(watch.agent, watcher, until) : undefined;

  if (last) {
    if (lease) await leave(relay, watch, lease);
    return undefined;
  }
  if (lease) await attach(relay, watch, lease, first);
  if (report) {
    await saveReport(relay, bell, report);
    return undefined;
  }
  const checkDue = createDueCheck(relay);
  const isDue = async () =>
    unconfirmed ? isUnconfirmedDue(relay, watch) : (await checkDue(watch)).ringFor !== undefined;
  async function attempt(): Promise<string | undefined> {
    if (call.signal.aborted || !(await isDue())) return undefined;
    if (lease && wait_seconds > 0 && (await isLeftToNewer(relay, watch, lease)))
      await clock.sleep(NEWEST_FIRST_MS, call.signal);
    return call.signal.aborted ? undefined : takeRing(relay, bell);
  }
  try {
    return await ringWatcher.until(call, wait_seconds, { key: bell.stateId, attempt });
  } finally {
    if (lease && call.signal.aborted) await store.write((tx) => detachWatcher(tx, lease));
  }
}

/** For each bell's id: 0 unless a ring is due, and then a number that differs from one ring to the next. */
export async function readDueRings({ store, settings, clock }: Context, ids: string[]) {
  const agentOf = (id: string) => id.slice(0, id.indexOf('/'));
  const boxes = await store.db
    .selectFrom('boxes')
    .select(['name', 'first_loud', 'last_loud'])
    .where('name', 'in', ids.map(agentOf))
    .where('last_loud', '>', 0)
    .execute();
  const rows =
    boxes.length > 0 ? await store.db.selectFrom('bells').selectAll().where('id', 'in', ids).execute() : [];
  const [unreadOf, stateOf] = [
    new Map(boxes.map((box) => [box.name, box])),
    new Map(rows.map((row) => [row.id, row])),
  ];
  const versionOf = (id: string) => {
    const [unread, state = initialBellState(id)] = [unreadOf.get(agentOf(id)), stateOf.get(id)];
    const due = unread && nextRingAt(state, unread, settings.get(watchSettings).merge_seconds);
    return unread && due !== undefined && due <= clock.now() ? due + unread.last_loud : 0;
  };
  return new Map(ids.map((id) => [id, versionOf(id)]));
}

/** A new watcher that is alone starts afresh, since what rang or failed before it went to an app that has gone. */
function attach({ store, clock }: Context, watch: WatchBell, lease: WatcherLease, isNew: boolean) {
  return store.write(async (tx) => {
    const state = await lockBellState(tx, watch.stateId);
    const isAlone = await attachWatcher(tx, lease, clock.now());
    if (isNew && isAlone) await saveBellState(tx, startedAfresh(state));
    else
      await tx.db
        .insertInto('bells')
        .values(state)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
  });
}

/** The newest watcher had the rings. When it ends, the mail that it leaves unread rings in one that remains. */
function leave({ store, clock }: Context, watch: WatchBell, lease: WatcherLease): Promise<void> {
  return store.write(async (tx) => {
    const state = await lockBellState(tx, watch.stateId);
    await detachWatcher(tx, { name: lease.name });
    const others = await findOtherWatchers(tx.db, lease, clock.now());
    if (others.count > 0 && !others.hasNewer) await saveBellState(tx, startedAfresh(state));
  });
}

/** Forgets what has rung and what has failed. Only the owner lifts the owner's pause. */
function startedAfresh(state: BellState): BellState {
  const { id, paused_by, rung_at, stalled_seq } = state;
  return paused_by === 'owner' ? state : { ...initialBellState(id), rung_at, stalled_seq };
}

/** The session that was opened last is most likely the one in use. A ring that was lost or has failed goes to any. */
async function isLeftToNewer({ store: { db }, clock }: Context, watch: WatchBell, lease: WatcherLease) {
  const { hasNewer } = await findOtherWatchers(db, lease, clock.now());
  return hasNewer && (await readBellState(db, watch.stateId)).pending_id === null;
}

/** An unconfirmed ring is only for mail that the watch leaves alone, so that no app is rung by two ways at once. */
async function isUnconfirmedDue(context: Context, watch: WatchBell): Promise<boolean> {
  const { store, clock } = context;
  const [unread, state] = [
    await readBox(store.db, watch.agent),
    await readBellState(store.db, watch.stateId),
  ];
  if (state.paused_at !== null || unread.last_loud <= state.rung_seq) return false;
  if (await isWatched(store.db, watch.agent, clock.now())) return false;
  return !(await findExhaustedRingBudget(store.db, unconfirmedBellOf(watch), clock.now()));
}

/** Of all the polls that find the bell due, on any replica, one gets the ring. `not_before` keeps the others off. */
function takeRing({ store, clock }: Context, bell: WatchBell): Promise<string | undefined> {
  return store.write(async (tx) => {
    const state = await lockBellState(tx, bell.stateId);
    const [unread, now] = [await readBox(tx.db, bell.agent), clock.now()];
    const due = nextRingAt(state, unread, bell.merge_seconds);
    if (due === undefined || due > now || (await findExhaustedRingBudget(tx.db, bell, now))) return undefined;
    const pending = withPendingRing(state, unread, randomId('msg'));
    return (await saveBellState(tx, { ...pending, not_before: now + RING_HOLD_MS })).pending_id;
  });
}

/** A report on a ring that is no longer pending is a repeat, or comes too late. */
function saveReport(
  { store, clock }: Context,
  bell: WatchBell,
  { ring, outcome }: RingReport,
): Promise<void> {
  return store.write(async (tx) => {
    const [state, now] = [await lockBellState(tx, bell.stateId), clock.now()];
    if (state.pending_id !== ring) return;
    if (outcome === 'delivering') await saveBellState(tx, { ...state, not_before: now + RING_HOLD_MS });
    else await saveRingOutcome(tx, bell, { ...state, not_before: 0 }, OUTCOMES[outcome], now);
  });
}
