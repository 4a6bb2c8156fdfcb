// Reads and writes each bell's state and its accepted rings.

import { DAY, HOUR } from '../../../platform/clock.ts';
import { orderedId } from '../../../platform/ids.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { type BellWithRateLimits, bellGroupOf, type WithStateId } from '../settings.ts';
import { type BellState, initialBellState } from './schedule.ts';

export async function readBellState(db: Db, id: string): Promise<BellState> {
  const row = await db.selectFrom('bells').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return initialBellState(id);
  const { fingerprint: _, ...state } = row;
  return state;
}

/** The bell's own state, which also counts as paused while its group is paused. */
export async function effectiveBellState(
  db: Db,
  bell: WithStateId<{ agent: string; kind: string }>,
): Promise<BellState> {
  const state = await readBellState(db, bell.stateId);
  if (bellGroupOf(bell) === bell.stateId) return state;
  const { paused_at, paused_by } = await readBellState(db, bellGroupOf(bell));
  return paused_at === null ? state : { ...state, paused_at, paused_by };
}

/** The state, locked until the transaction ends: the owner may pause a bell while it rings. */
export async function lockBellState({ db, lock }: Tx, id: string): Promise<BellState> {
  await lock(`bell:${id}`);
  return readBellState(db, id);
}

export async function saveBellState<State extends BellState>({ db }: Tx, state: State): Promise<State> {
  await db
    .insertInto('bells')
    .values(state)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(state))
    .execute();
  return state;
}

export async function updateBellState<State extends BellState>(
  tx: Tx,
  id: string,
  change: (state: BellState) => State,
): Promise<State> {
  return saveBellState(tx, change(await lockBellState(tx, id)));
}

/**
 * Counts a ring against the budget before it is sent, since a group's bells ring concurrently. False if the budget is
 * used up.
 */
export async function reserveRing(
  tx: Tx,
  bell: WithStateId<BellWithRateLimits>,
  at: number,
): Promise<boolean> {
  if (bellGroupOf(bell) === bell.stateId) return true;
  await tx.lock(`bell:${bellGroupOf(bell)}`);
  if (await findExhaustedRingBudget(tx.db, bell, at)) return false;
  await tx.db
    .insertInto('rings')
    .values({ id: bell.stateId, bell: bellGroupOf(bell), seq: 0, at })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ at }))
    .execute();
  return true;
}

export async function releaseRingReservation(
  { db }: Tx,
  bell: WithStateId<BellWithRateLimits>,
): Promise<void> {
  await db.deleteFrom('rings').where('id', '=', bell.stateId).execute();
}

export async function recordRing(
  { db }: Tx,
  bell: WithStateId<BellWithRateLimits>,
  { rung_seq: seq, rung_at: at }: BellState,
): Promise<void> {
  await db
    .insertInto('rings')
    .values({ id: orderedId(at), bell: bellGroupOf(bell), seq, at })
    .execute();
}

/** When a ring of the bell's group first announced the letter with this `seq`. */
export async function firstRungAt(
  db: Db,
  bell: WithStateId<BellWithRateLimits>,
  seq: number,
): Promise<number | undefined> {
  const rings = db
    .selectFrom('rings')
    .select('at')
    .where('bell', '=', bellGroupOf(bell))
    .where('seq', '>=', seq);
  return (await rings.orderBy('seq').orderBy('at').limit(1).executeTakeFirst())?.at;
}

/** If a budget of the bell's group is spent: which, and until when. The bell's own reservation is not counted. */
export async function findExhaustedRingBudget(
  db: Db,
  bell: WithStateId<BellWithRateLimits>,
  now: number,
): Promise<{ budget: string; until: number } | undefined> {
  const exhausted = [];
  for (const budget of ['rings_per_hour', 'rings_per_day'] as const) {
    const period = budget === 'rings_per_hour' ? HOUR : DAY;
    const recent = db
      .selectFrom('rings')
      .select('at')
      .where('bell', '=', bellGroupOf(bell))
      .where('id', '!=', bell.stateId)
      .where('at', '>', now - period);
    const oldest = await recent
      .orderBy('at', 'desc')
      .limit(1)
      .offset(bell[budget] - 1)
      .executeTakeFirst();
    if (oldest) exhausted.push({ budget, until: oldest.at + period });
  }
  return exhausted.sort((a, b) => b.until - a.until)[0];
}
