// Raising an alert stores it, in the transaction of whatever it reports. delivery.ts sends it later.

import type { Context } from '../../platform/context.ts';
import { orderedId } from '../../platform/ids.ts';
import type { Message } from '../../platform/messages.ts';
import type { Tables, Tx } from '../../platform/store/store.ts';

/** An alert holds no credential and nothing from a letter. */
export interface Alert {
  type: string;
  /** A few words, such as "A key was replaced". */
  title: Message;
  /** What happened, in its first line, and the command that deals with it. */
  text: Message;
  /** The console's page that deals with it, such as /access/bells. */
  page?: string;
  data?: Record<string, unknown>;
  /** A deduplication key: an alert is dropped if one with the same `type` and `once` is already stored. */
  once?: string;
}

export type StoredAlert = Tables['alerts'];

export function toStoredAlert({ type, title, text, page, data = {}, once }: Alert, now: number): StoredAlert {
  return {
    id: orderedId(now),
    type,
    text: text.en,
    data: JSON.stringify(data),
    wording: JSON.stringify({ title, text, page }),
    once: once ? `${type}:${once}` : null,
    raised_at: now,
    settled_at: null,
  };
}

export async function raiseAlert(tx: Tx, now: number, alert: Alert): Promise<void> {
  const stored = await tx.db
    .insertInto('alerts')
    .values(toStoredAlert(alert, now))
    .onConflict((conflict) => conflict.column('once').doNothing())
    .returning('id')
    .executeTakeFirst();
  if (stored) tx.hint('alerts');
}

/** For an alert about something that was refused or only read, and so has no transaction to join. */
export function raiseAlertInOwnTransaction({ store, clock }: Context, alert: Alert): Promise<void> {
  return store.write((tx) => raiseAlert(tx, clock.now(), alert));
}
