// Each bell's progress and its accepted rings, in the store.

import { DAY, HOUR } from '../../platform/clock.ts';
import { orderedId } from '../../platform/ids.ts';
import type { Db, Tx } from '../../platform/store/store.ts';
import { groupOf, type PacedBell, type Stateful } from './bells.ts';
import { type BellState, freshState } from './schedule.ts';

export async function bellState(db: Db, id: string): Promise<BellState> {
  const row = await db.selectFrom('bells').selectAll().where('id', '=', id).executeTakeFirst();
  if (!row) return freshState(id);
  const { fingerprint: _, ...state } = row;
  return state;
}

/** The state that a bell rings by: its own, and paused also while its group is. */
export async function stateInGroup(
  db: Db,
  bell: Stateful<{ agent: string; kind: string }>,
): Promise<BellState> {
  const state = await bellState(db, bell.stateId);
  if (state.paused_at !== null || groupOf(bell) === bell.stateId) return state;
  return { ...state, paused_at: (await bellState(db, groupOf(bell))).paused_at };
}

/** The state, locked until the transaction ends: the owner may pause a bell while it rings. */
export async function lockState({ db, lock }: Tx, id: string): Promise<BellState> {
  await lock(`bell:${id}`);
  return bellState(db, id);
}

export async function saveState<State extends BellState>({ db }: Tx, state: State): Promise<State> {
  await db
    .insertInto('bells')
    .values(state)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(state))
    .execute();
  return state;
}

export async function changeState<State extends BellState>(
  tx: Tx,
  id: string,
  change: (state: BellState) => State,
): Promise<State> {
  return saveState(tx, change(await lockState(tx, id)));
}

/** Keeps room in the budget for a ring in flight, since a group's bells ring at once. False if there is none. */
export async function reserveRing(tx: Tx, bell: Stateful<PacedBell>, at: number): Promise<boolean> {
  if (groupOf(bell) === bell.stateId) return true;
  await tx.lock(`bell:${groupOf(bell)}`);
  if (await spentBudget(tx.db, bell, at)) return false;
  await tx.db
    .insertInto('rings')
    .values({ id: bell.stateId, bell: groupOf(bell), seq: 0, at })
    .onConflict((conflict) => conflict.column('id').doUpdateSet({ at }))
    .execute();
  return true;
}

export async function releaseRing({ db }: Tx, bell: Stateful<PacedBell>): Promise<void> {
  await db.deleteFrom('rings').where('id', '=', bell.stateId).execute();
}

export async function recordRing(
  { db }: Tx,
  bell: Stateful<PacedBell>,
  { rung_seq: seq, rung_at: at }: BellState,
): Promise<void> {
  await db
    .insertInto('rings')
    .values({ id: orderedId(at), bell: groupOf(bell), seq, at })
    .execute();
}

/** When a ring of the bell's group first stood for the letter with this `seq`. */
export async function firstRungAt(
  db: Db,
  bell: Stateful<PacedBell>,
  seq: number,
): Promise<number | undefined> {
  const rings = db.selectFrom('rings').select('at').where('bell', '=', groupOf(bell)).where('seq', '>=', seq);
  return (await rings.orderBy('seq').orderBy('at').limit(1).executeTakeFirst())?.at;
}

/** If a budget of the bell's group is spent: which, and until when. Its own reservation is room that it has. */
export async function spentBudget(
  db: Db,
  bell: Stateful<PacedBell>,
  now: number,
): Promise<{ budget: string; until: number } | undefined> {
  const spent = [];
  for (const [budget, period] of [
    ['rings_per_hour', HOUR],
    ['rings_per_day', DAY],
  ] as const) {
    const recent = db
      .selectFrom('rings')
      .select('at')
      .where('bell', '=', groupOf(bell))
      .where('id', '!=', bell.stateId)
      .where('at', '>', now - period);
    const oldest = await recent
      .orderBy('at', 'desc')
      .limit(1)
      .offset(bell[budget] - 1)
      .executeTakeFirst();
    if (oldest) spent.push({ budget, until: oldest.at + period });
  }
  return spent.sort((a, b) => b.until - a.until)[0];
}
