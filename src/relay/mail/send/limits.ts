// At most so many sends in any rolling hour, counted from the ledger. Sends are numbered, so the
// count is a subtraction: it costs the same whatever the limit.

import { sql } from 'kysely';
import { HOUR, iso, secondsToWait, utcDate } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { OPERATOR } from '../../access/names.ts';
import { gateSettings } from '../../access/settings.ts';
import { type Alert, raiseAlert } from '../../alerts/raise.ts';
import type { Box } from '../../boxes/counters.ts';
import type { Quota } from '../results.ts';
import type { LetterAddress, Sender } from './address.ts';
import type { SendLedger } from './ledger.ts';

interface Send {
  number: number;
  at: number;
}

export interface QuotaUsage {
  limit: number;
  used: number;
  last: Send;
  /** When there is next room for one more send than there is now. */
  risesAt?: number;
}

/** Of an agent's sends: the first of the last hour, and the latest. */
export interface SendSpan {
  first?: Send;
  last?: Send;
}

const spansSince = preparedQuery((db, since: number, ...agents: string[]) => {
  const senders = sql<{ column1: string }>`(values ${sql.join(agents.map((agent) => sql`(${agent})`))})`;
  // SQLite plans a statement anew each time that its limit is bound.
  const aSend = db.selectFrom('sends').where('sender', '=', sql.ref<string>('column1')).limit(sql.lit(1));
  const first = aSend.where('at', '>', since).orderBy('at').orderBy('number');
  const last = aSend.orderBy('number', 'desc');
  return db
    .selectFrom(senders.as('senders'))
    .select([
      'column1 as agent',
      first.select('number').as('first'),
      first.select('at').as('first_at'),
      last.select('number').as('last'),
      last.select('at').as('last_at'),
    ]);
});

const sendNumbered = preparedQuery((db, agent: string, number: number) =>
  db.selectFrom('sends').select('at').where('sender', '=', agent).where('number', '=', number),
);

/** In one query, however many they are. Exact only while their boxes are locked. */
export async function readSendSpans(db: Db, agents: string[], now: number): Promise<Map<string, SendSpan>> {
  const rows = agents.length > 0 ? await spansSince(db, now - HOUR, ...new Set(agents)) : [];
  const send = (number: number | null, at: number | null) =>
    number === null || at === null ? undefined : { number, at };
  return new Map(
    rows.map((row) => [
      row.agent,
      { first: send(row.first, row.first_at), last: send(row.last, row.last_at) },
    ]),
  );
}

export async function readQuotaUsage(db: Db, sender: Sender, now: number): Promise<QuotaUsage> {
  return usageFrom(db, sender, await readSendSpans(db, [sender.agent], now));
}

export async function usageFrom(
  db: Db,
  { agent, sendsPerHour: limit }: Sender,
  spans: Map<string, SendSpan>,
): Promise<QuotaUsage> {
  const span = spans.get(agent);
  if (!span) throw new Error(`The sends of ${agent} were not looked up`);
  const { first, last = { number: 0, at: 0 } } = span;
  if (!first) return { limit, used: 0, last };

  const used = last.number - first.number + 1;
  if (limit === 0) return { limit, used, last };
  // After the limit is lowered, more than the oldest send must leave the hour.
  const [blocking = first] = used > limit ? await sendNumbered(db, agent, last.number - limit + 1) : [];
  return { limit, used, last, risesAt: blocking.at + HOUR };
}

/** The subtraction needs times that rise with the numbers, and this clock may be behind that of the last send. */
export function afterSend({ limit, used, last, risesAt }: QuotaUsage, now: number): QuotaUsage {
  const at = Math.max(now, last.at);
  return { limit, used: used + 1, last: { number: last.number + 1, at }, risesAt: risesAt ?? at + HOUR };
}

export function checkQuota({ limit, used, risesAt }: QuotaUsage, now: number): void {
  if (used < limit) return;

  const seconds = secondsToWait((risesAt ?? now + HOUR) - now);
  const message =
    limit === 0
      ? 'Your quota is 0: you can receive letters but not send them. Only your owner can change that.'
      : `You have used your ${limit} sends for this hour. Nothing was sent. Try again in ${seconds} seconds; reading is still free.`;
  throw new Refusal('quota_exceeded', message, { retry_after_seconds: seconds });
}

export function toQuota({ limit, used, risesAt }: QuotaUsage): Quota {
  return { limit, remaining: Math.max(0, limit - used), resets_at: iso(risesAt) };
}

// What stops agents that keep within their quotas and still run away: quiet threads and full boxes.

const MB = 1024 * 1024;

/**
 * Whose bells a letter does not ring, because its thread has had its letters for the last 24 hours. The owner
 * is told, once a day. Mail from or to the owner always rings: it is how a loop is stopped.
 */
export async function quietedRecipients(
  { settings }: Context,
  tx: Tx,
  ledger: SendLedger,
  { sender, to, cc, thread }: LetterAddress & { sender: Sender },
  now: number,
): Promise<string[]> {
  const limit = settings.get(gateSettings).thread_letters_per_day;
  if (limit === 0 || thread === undefined || sender.agent === OPERATOR) return [];
  const recipients = [to, ...cc].filter((name) => name !== OPERATOR);
  if (recipients.length === 0 || !(await ledger.threadHasHad(thread, limit))) return [];

  await raiseAlert(tx, now, {
    type: 'thread.quieted',
    text: `The thread ${thread} has passed ${limit} letters in a day. Its letters are still stored, but only yours wake an agent. Agents may be answering each other in a loop.\nTo see who writes, run: waxbell log --since 24h\nTo allow more, raise gate.thread_letters_per_day.`,
    data: { thread, limit },
    once: `${thread}:${utcDate(now)}`,
  });
  return recipients;
}

/** Whoever passes the refusal on raises its alert, since the transaction may yet be rolled back. */
export class BoxFullRefusal extends Refusal {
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

export function checkBoxCapacity({ settings }: Context, boxes: Box[], bytes: number, now: number): void {
  const { max_unread_mb } = settings.get(gateSettings);
  const full = boxes.find((box) => box.unread_bytes + bytes > max_unread_mb * MB);
  if (full) throw new BoxFullRefusal(full.name, max_unread_mb, now);
}
