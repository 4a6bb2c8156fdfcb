// Which row of `bells` holds each configured bell's state. A bell's id is its place in a list, which changes when
// the list is edited, so its row is found by a fingerprint of its settings. A row keeps the id that it was made with.

import type { Context } from '../../../platform/context.ts';
import type { Db, Tables, Tx } from '../../../platform/store/store.ts';
import { type FingerprintedBell, fingerprintedBells, type WithStateId } from '../settings.ts';
import { initialBellState } from './schedule.ts';

type Row = Pick<Tables['bells'], 'id' | 'fingerprint'>;

/** Marks the row of a removed bell, so that it never matches a configured bell again. */
const RETIRED = '';

/** Gives each of the configured bells its `stateId`, and writes nothing. */
export async function withStateIds<Bell extends { id: string }>(
  { store, settings }: Context,
  bells: Bell[],
): Promise<WithStateId<Bell>[]> {
  if (bells.length === 0) return [];
  const stateIds = assignStateIds(fingerprintedBells(settings), await configuredBellRows(store.db));
  return bells.map((bell) => ({ ...bell, stateId: stateIds.get(bell.id) ?? bell.id }));
}

export interface RegisteredBells {
  /** The ids of the configured bells' rows, by the bells' ids. */
  stateIds: Map<string, string>;
  /** Row ids of bells that were removed from the settings. A doorbell rings them until it has taken up those settings. */
  removed: string[];
}

/** Stores each configured bell's fingerprint. Call this before writing any bell's state. */
export async function registerBells({ settings }: Context, { db, lock }: Tx): Promise<RegisteredBells> {
  await lock('bells');
  const [bells, rows] = [fingerprintedBells(settings), await configuredBellRows(db)];
  const stateIds = assignStateIds(bells, rows);
  for (const { id: bellId, fingerprint } of bells) {
    const id = stateIds.get(bellId) ?? bellId;
    if (rows.some((row) => row.id === id && row.fingerprint === fingerprint)) continue;
    await db
      .insertInto('bells')
      .values({ ...initialBellState(id), fingerprint })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ fingerprint }))
      .execute();
  }
  const inUse = new Set(stateIds.values());
  return { stateIds, removed: rows.map(({ id }) => id).filter((id) => !inUse.has(id)) };
}

/** Called when a doorbell takes up its settings. It retires the rows of removed bells, so that no later bell inherits one. */
export function syncBellRows(context: Context): Promise<Map<string, string>> {
  return context.store.write(async (tx) => {
    const { stateIds, removed } = await registerBells(context, tx);
    if (removed.length > 0)
      await tx.db.updateTable('bells').set({ fingerprint: RETIRED }).where('id', 'in', removed).execute();
    return stateIds;
  });
}

export async function registerBell<Bell extends { id: string }>(
  context: Context,
  bell: Bell,
): Promise<WithStateId<Bell>> {
  return { ...bell, stateId: (await syncBellRows(context)).get(bell.id) ?? bell.id };
}

/** The ways to match a bell to a row, from the most exact to the least. */
const ROW_MATCHERS: ((bell: FingerprintedBell, row: Row) => boolean)[] = [
  (bell, row) => isOfAgent(bell, row) && row.fingerprint === bell.fingerprint,
  (bell, row) => isOfAgent(bell, row) && targetOf(row.fingerprint) === targetOf(bell.fingerprint),
  // Rows written by 0.2.0 or earlier have no fingerprint, and are matched by the bell's position in the list.
  (bell, row) => row.fingerprint === null && row.id === bell.id,
];

/** The id of each bell's row, by the bell's id. A new bell gets its agent's first unused number. */
function assignStateIds(bells: FingerprintedBell[], rows: Row[]): Map<string, string> {
  const stateIds = new Map<string, string>();
  const unassigned = () => bells.filter(({ id }) => !stateIds.has(id));
  const isFree = (id: string) => ![...stateIds.values()].includes(id);
  for (const matches of ROW_MATCHERS) {
    for (const bell of unassigned()) {
      const row = rows.find((each) => matches(bell, each) && isFree(each.id));
      if (row) stateIds.set(bell.id, row.id);
    }
  }
  for (const bell of unassigned()) {
    for (let number = 1; !stateIds.has(bell.id); number++) {
      const id = `${bell.agent}/${number}`;
      if (isFree(id) && !rows.some((row) => row.id === id)) stateIds.set(bell.id, id);
    }
  }
  return stateIds;
}

function targetOf(fingerprint: Row['fingerprint']): string | undefined {
  return fingerprint?.split('.')[0];
}

function isOfAgent({ agent }: FingerprintedBell, { id }: Row): boolean {
  return id.startsWith(`${agent}/`);
}

/** Leaves out the rows of subscriptions and their groups. */
async function configuredBellRows(db: Db): Promise<Row[]> {
  const rows = await db.selectFrom('bells').select(['id', 'fingerprint']).orderBy('id').execute();
  return rows.filter(({ id }) => /^[^/]+\/\d+$/.test(id));
}
