// Raising an alert stores it, in the transaction of whatever it reports. delivery.ts sends it later.

import type { Context } from '../../platform/context.ts';
import { orderedId } from '../../platform/ids.ts';
import type { Tx } from '../../platform/store/store.ts';

/** An alert holds no credential and nothing from a letter. */
export interface Alert {
  type: string;
  /** What happened, and the command that deals with it. */
  text: string;
  data?: Record<string, unknown>;
  /** A deduplication key: an alert is dropped if one with the same `type` and `once` is already stored. */
  once?: string;
}

export async function raiseAlert(tx: Tx, now: number, { type, text, data = {}, once }: Alert): Promise<void> {
  const id = orderedId(now);
  const stored = await tx.db
    .insertInto('alerts')
    .values({ id, type, text, data: JSON.stringify(data), once: once && `${type}:${once}`, raised_at: now })
    .onConflict((conflict) => conflict.column('once').doNothing())
    .returning('id')
    .executeTakeFirst();
  if (stored) tx.hint('alerts');
}

/** For an alert about something that was refused or only read, and so has no transaction to join. */
export function raiseAlertInOwnTransaction({ store, clock }: Context, alert: Alert): Promise<void> {
  return store.write((tx) => raiseAlert(tx, clock.now(), alert));
}
