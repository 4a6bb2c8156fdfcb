// Raising an alert stores it, in the transaction of whatever it reports. delivery.ts sends it later.

import type { Context } from '../../platform/context.ts';
import { orderedId } from '../../platform/ids.ts';
import type { Message } from '../../platform/messages.ts';
import type { Tx } from '../../platform/store/store.ts';

/** An alert holds no credential and nothing from a letter. */
export interface Alert {
  type: string;
  /** A few words, such as "A key was replaced". */
  title?: Message;
  /** What happened, and the command that deals with it. */
  text: string | Message;
  /** The console's page that deals with it, such as /access/bells. */
  page?: string;
  data?: Record<string, unknown>;
  /** A deduplication key: an alert is dropped if one with the same `type` and `once` is already stored. */
  once?: string;
}

export async function raiseAlert(tx: Tx, now: number, alert: Alert): Promise<void> {
  const { type, data = {}, once } = alert;
  const text = typeof alert.text === 'string' ? alert.text : alert.text.en;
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
