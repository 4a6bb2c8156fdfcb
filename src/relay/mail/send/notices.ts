// Notices from `relay`. They are fixed text plus ids, never an agent's words, and so are not scanned.

import type { Relay } from '../../../platform/context.ts';
import type { Tx } from '../../../platform/store/store.ts';
import { OPERATOR, RELAY } from '../../access/names.ts';
import { type PreparedLetter, storeLetters } from './gate.ts';
import { findMailReaders } from './recipients.ts';

export type RelayNotice = Pick<
  PreparedLetter,
  'to' | 'subject' | 'body' | 'quiet' | 'thread' | 'in_reply_to'
>;

const SENDER = { agent: RELAY, sendsPerHour: Number.MAX_SAFE_INTEGER };
/** Keeps one statement within both databases' limits on parameters. */
const MAX_PER_STATEMENT = 500;

/**
 * Joins the caller's transaction and never fails it: a full box still accepts a notice, and an agent that cannot read
 * mail is skipped. Pass all of a transaction's notices in one call at its end, so that boxes are always locked in the
 * same order.
 */
export async function sendNotices(relay: Relay, tx: Tx, notices: RelayNotice[]): Promise<void> {
  if (notices.length === 0) return;
  const readers = await findMailReaders(relay, tx.db, [...new Set(notices.map(({ to }) => to))]);
  // A guest hears only about its own letters. Other notices, such as a council's, name agents.
  const canGet = ({ to, in_reply_to }: RelayNotice) =>
    to === OPERATOR || readers.some(({ agent, guest }) => agent === to && (!guest || in_reply_to));
  const letters = notices.filter(canGet).map((notice) => ({ ...notice, sender: SENDER, cc: [] }));
  while (letters.length > 0) await storeLetters(relay, tx, letters.splice(0, MAX_PER_STATEMENT));
}
