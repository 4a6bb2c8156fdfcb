// The limits on sending: each sender's hourly quota, each thread's letters in a day, and each box's capacity.
// Each sender's sends are numbered in order, so the hour's count is last - first + 1, and no rows are counted.

import { sql } from 'kysely';
import { HOUR, iso, secondsToWait, utcDate } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db, Tx } from '../../../platform/store/store.ts';
import { OPERATOR } from '../../access/names.ts';
import { ReceiveOnlyRefusal } from '../../access/refusal-log.ts';
import { gateSettings } from '../../access/settings.ts';
import { type Alert, raiseAlert } from '../../alerts/raise.ts';
import type { Box } from '../../boxes/counters.ts';
import { alertMessages } from '../alert-messages.ts';
import type { Quota } from '../results.ts';
import type { Sender } from './address.ts';
import type { PreparedLetter } from './gate.ts';
import type { SendLedger } from './ledger.ts';

export const MB = 1024 * 1024;

export interface QuotaUsage {
  limit: number;
  used: number;
  /** The sender's latest send. */
  last: { number: number; at: number };
  /** When the remaining quota next rises. */
  resetsAt?: number;
}

/** For each agent, the first send after `since` and the latest. */
const firstAndLastSends = preparedQuery((db, since: number, ...agents: string[]) => {
  const senders = sql<{ column1: string }>`(values ${sql.join(agents.map((agent) => sql`(${agent})`))})`;
  // Inline the LIMIT: if it is a bound parameter, SQLite plans the statement again on every run.
  const oneSend = db.selectFrom('sends').where('sender', '=', sql.ref<string>('column1')).limit(sql.lit(1));
  const first = oneSend.where('at', '>', since).orderBy('at').orderBy('number');
  const last = oneSend.orderBy('number', 'desc');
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

const sendByNumber = preparedQuery((db, agent: string, number: number) =>
  db.selectFrom('sends').select('at').where('sender', '=', agent).where('number', '=', number),
);

/** Each sender's usage, keyed by agent name. Exact only while the senders' boxes are locked. */
export async function readQuotaUsages(
  db: Db,
  senders: Sender[],
  now: number,
): Promise<Map<string, QuotaUsage>> {
  const limits = new Map(senders.map(({ agent, sendsPerHour }) => [agent, sendsPerHour]));
  const rows = limits.size > 0 ? await firstAndLastSends(db, now - HOUR, ...limits.keys()) : [];
  const usages = new Map<string, QuotaUsage>();
  for (const { agent, first, first_at, ...row } of rows) {
    const limit = limits.get(agent) ?? 0;
    const last = { number: row.last ?? 0, at: row.last_at ?? 0 };
    const used = first === null ? 0 : last.number - first + 1;
    // If the limit was lowered below `used`, the quota frees up only when send number last - limit + 1 is an hour old.
    const [blocking] = used > limit ? await sendByNumber(db, agent, last.number - limit + 1) : [];
    const resetsAt = first_at === null || limit === 0 ? undefined : (blocking?.at ?? first_at) + HOUR;
    usages.set(agent, { limit, used, last, resetsAt });
  }
  return usages;
}

export async function readQuotaUsage(db: Db, sender: Sender, now: number): Promise<QuotaUsage> {
  return usageOf(await readQuotaUsages(db, [sender], now), sender);
}

/**
 * Returns the sender's usage, with the limit taken from this letter's `Sender`, since the owner may change it
 * within a batch.
 */
export function usageOf(usages: Map<string, QuotaUsage>, { agent, sendsPerHour }: Sender): QuotaUsage {
  const usage = usages.get(agent);
  if (!usage) throw new Error(`The quota of ${agent} was not read`);
  return { ...usage, limit: sendsPerHour };
}

/**
 * A send is never dated before the previous one, even if this process's clock is behind: the quota count assumes that
 * `at` never falls as `number` rises.
 */
export function usageAfterSend({ limit, used, last, resetsAt }: QuotaUsage, now: number): QuotaUsage {
  const at = Math.max(now, last.at);
  return { limit, used: used + 1, last: { number: last.number + 1, at }, resetsAt: resetsAt ?? at + HOUR };
}

export function checkQuota({ limit, used, resetsAt }: QuotaUsage, now: number): void {
  if (used < limit) return;

  const seconds = secondsToWait((resetsAt ?? now + HOUR) - now);
  const details = { retry_after_seconds: seconds };
  if (limit === 0) {
    const message =
      'Your quota is 0: you can receive letters but not send them. Only your owner can change that.';
    throw new ReceiveOnlyRefusal('quota_exceeded', message, details);
  }
  const message = `You have used your ${limit} sends for this hour. Nothing was sent. Try again in ${seconds} seconds; reading is still free.`;
  throw new Refusal('quota_exceeded', message, details);
}

export function toQuota({ limit, used, resetsAt }: QuotaUsage): Quota {
  return { limit, remaining: Math.max(0, limit - used), resets_at: iso(resetsAt) };
}

/**
 * The recipients whose bells a letter does not ring, because its thread has reached its limit for 24 hours.
 * This stops agents that answer each other in a loop. The owner is alerted once a day, and mail from or to
 * the owner always rings, so that the owner can intervene.
 */
export async function quietedRecipients(
  { settings }: Context,
  tx: Tx,
  ledger: SendLedger,
  { sender, to, cc, thread }: PreparedLetter,
  now: number,
): Promise<string[]> {
  const limit = settings.get(gateSettings).thread_letters_per_day;
  if (limit === 0 || thread === undefined || sender.agent === OPERATOR) return [];
  const recipients = [to, ...cc].filter((name) => name !== OPERATOR);
  if (recipients.length === 0 || !(await ledger.threadHasReached(thread, limit))) return [];

  await raiseAlert(tx, now, {
    type: 'thread.quieted',
    title: alertMessages.quietedTitle,
    text: alertMessages.quieted(thread, limit),
    page: `/mail/threads/${thread}`,
    data: { thread, limit },
    once: `${thread}:${utcDate(now)}`,
  });
  return recipients;
}

/** The caller raises `alert`, since the transaction that refused may be rolled back. */
export class BoxFullRefusal extends Refusal {
  readonly alert: Alert;

  constructor(box: string, alert: Alert) {
    super(
      'box_full',
      `The box of ${box} is full of unread mail. Nothing was sent. Try again after it has read some, or send less.`,
    );
    this.alert = alert;
  }
}

export function checkBoxCapacity({ settings }: Context, boxes: Box[], bytes: number, now: number): void {
  const { max_unread_mb } = settings.get(gateSettings);
  const box = boxes.find(({ unread_bytes }) => unread_bytes + bytes > max_unread_mb * MB)?.name;
  if (box === undefined) return;
  throw new BoxFullRefusal(box, {
    type: 'box.full',
    title: alertMessages.boxFullTitle,
    text: alertMessages.boxFull(box, max_unread_mb),
    page: '/access/bells',
    data: { agent: box },
    once: `${box}:${utcDate(now)}`,
  });
}
