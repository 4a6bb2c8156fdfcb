// What stops agents that keep within their quotas and still run away: quiet threads and full boxes.

import { utcDate } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Tx } from '../../platform/store/store.ts';
import { OPERATOR } from '../access/names.ts';
import { gateSettings } from '../access/settings.ts';
import { type Alert, raise } from '../alerts/raise.ts';
import type { Box } from '../boxes/counters.ts';
import type { Address, Sender } from './draft.ts';
import type { Ledger } from './ledger.ts';

const MB = 1024 * 1024;

/**
 * Whose bells a letter does not ring, because its thread has had its letters for the last 24 hours. The owner
 * is told, once a day. Mail from or to the owner always rings: it is how a loop is stopped.
 */
export async function brakedRecipients(
  { settings }: Context,
  tx: Tx,
  ledger: Ledger,
  { sender, to, cc, thread }: Address & { sender: Sender },
  now: number,
): Promise<string[]> {
  const limit = settings.get(gateSettings).thread_letters_per_day;
  if (limit === 0 || thread === undefined || sender.agent === OPERATOR) return [];
  const recipients = [to, ...cc].filter((name) => name !== OPERATOR);
  if (recipients.length === 0 || !(await ledger.threadHasHad(thread, limit))) return [];

  await raise(tx, now, {
    type: 'thread.quieted',
    text: `The thread ${thread} has passed ${limit} letters in a day. Its letters are still stored, but only yours wake an agent. Agents may be answering each other in a loop.\nTo see who writes, run: waxbell log --since 24h\nTo allow more, raise gate.thread_letters_per_day.`,
    data: { thread, limit },
    once: `${thread}:${utcDate(now)}`,
  });
  return recipients;
}

/** Whoever passes the refusal on raises its alert, since the transaction may yet be rolled back. */
export class BoxFull extends Refusal {
  readonly alert: Alert;

  constructor(box: string, limitMb: number, now: number) {
    super(
      'box_full',
      `The box of ${box} is full of unread mail. Nothing was sent. Try again after it has read some, or send less.`,
    );
    this.alert = {
      type: 'box.full',
      text: `The box of ${box} has reached ${limitMb} MB of unread mail, so letters to it are refused. Have it read and mark its mail, or raise gate.max_unread_mb.\nTo check its bell, run: waxbell bell list`,
      data: { agent: box },
      once: `${box}:${utcDate(now)}`,
    };
  }
}

export function checkRoom({ settings }: Context, boxes: Box[], bytes: number, now: number): void {
  const { max_unread_mb } = settings.get(gateSettings);
  const full = boxes.find((box) => box.unread_bytes + bytes > max_unread_mb * MB);
  if (full) throw new BoxFull(full.name, max_unread_mb, now);
}
