// The ledger of sends as one transaction sees it: the stored rows, and those that it is about to add.
// Exact only while the senders' boxes are locked.

import { DAY } from '../../../platform/clock.ts';
import {
  checkSameRequest,
  hashRequest,
  IDEMPOTENCY_WINDOW_MS,
  type IdempotencyHashes,
  type IdempotencyScheme,
} from '../../../platform/idempotency.ts';

import { preparedInsert } from '../../../platform/store/prepared.ts';
import type { Db, Tables, Tx } from '../../../platform/store/store.ts';
import type { Identity } from '../../access/identity.ts';
import { normalizeName } from '../../access/names.ts';
import type { Quota, SendResult } from '../results.ts';
import type { Draft, Sender } from './address.ts';
import {
  afterSend,
  checkQuota,
  type QuotaUsage,
  readSendSpans,
  type SendSpan,
  toQuota,
  usageFrom,
} from './limits.ts';

export type { IdempotencyHashes };

const insertSends = preparedInsert('sends', [
  'sender',
  'number',
  'at',
  'thread',
  'idempotency',
  'fingerprint',
  'receipt',
]);

export class SendLedger {
  readonly #tx: Tx;
  readonly #at: number;
  readonly #earlier: EarlierSends;
  readonly #spans: Map<string, SendSpan>;
  readonly #usage = new Map<string, QuotaUsage>();
  readonly #unsaved: Tables['sends'][] = [];

  /** Locks the letters' threads, in one order like the boxes. */
  static async open(
    tx: Tx,
    letters: { sender: Sender; thread?: string; marks?: IdempotencyHashes }[],
    at: number,
  ): Promise<SendLedger> {
    const threads = new Set(letters.flatMap(({ thread }) => thread ?? []));
    for (const thread of [...threads].sort()) await tx.lock(`thread:${thread}`);
    const marks = letters.flatMap((letter) => letter.marks ?? []);
    const senders = letters.map(({ sender }) => sender.agent);
    return new SendLedger(
      tx,
      at,
      await findEarlierSends(tx.db, marks, at),
      await readSendSpans(tx.db, senders, at),
    );
  }

  private constructor(tx: Tx, at: number, earlier: EarlierSends, spans: Map<string, SendSpan>) {
    this.#tx = tx;
    this.#at = at;
    this.#earlier = earlier;
    this.#spans = spans;
  }

  receiptOfRepeat(marks: IdempotencyHashes): SendReceipt | undefined {
    return receiptOfRepeat(this.#earlier, marks);
  }

  async checkQuota(sender: Sender): Promise<void> {
    checkQuota(await this.#usageOf(sender), this.#at);
  }

  /** Whether the thread has had `count` sends in the last 24 hours. */
  async threadHasHad(thread: string, count: number): Promise<boolean> {
    const needed = count - this.#unsaved.filter((send) => send.thread === thread).length;
    if (needed <= 0) return true;
    const reached = await this.#tx.db
      .selectFrom('sends')
      .select('at')
      .where('thread', '=', thread)
      .where('at', '>', this.#at - DAY)
      .orderBy('at')
      .limit(1)
      .offset(needed - 1)
      .executeTakeFirst();
    return reached !== undefined;
  }

  /** Counts a send, and gives the quota that is left. */
  async addSend(sender: Sender, receipt: SendReceipt, marks: IdempotencyHashes | undefined): Promise<Quota> {
    const usage = afterSend(await this.#usageOf(sender), this.#at);
    this.#usage.set(sender.agent, usage);
    const send = {
      sender: sender.agent,
      ...usage.last,
      thread: receipt.thread,
      idempotency: marks?.idempotency ?? null,
      fingerprint: marks?.fingerprint ?? null,
      receipt: marks ? JSON.stringify(receipt) : null,
    };
    this.#unsaved.push(send);
    if (marks) this.#earlier.set(marks.idempotency, send);
    return toQuota(usage);
  }

  async save(): Promise<void> {
    await insertSends(this.#tx.db, this.#unsaved);
  }

  /** The limit is each letter's own, since the owner may have changed it between two of them. */
  async #usageOf(sender: Sender): Promise<QuotaUsage> {
    const usage = this.#usage.get(sender.agent) ?? (await usageFrom(this.#tx.db, sender, this.#spans));
    this.#usage.set(sender.agent, usage);
    return { ...usage, limit: sender.sendsPerHour };
  }
}

// A send that is repeated under the same idempotency key gets its first result, and sends nothing.

/** The part of a result that does not change with time. */
export type SendReceipt = Omit<SendResult, 'wake' | 'quota' | 'duplicate' | 'proof'>;

const LETTERS: IdempotencyScheme = {
  keyLabel: 'idempotency',
  fingerprintLabel: 'fingerprint',
  conflictMessage:
    'You have already sent a different letter with this idempotency_key. Nothing was sent now. Use a new key for a new letter.',
};

export function hashDraft(identity: Identity, agent: string, draft: Draft): IdempotencyHashes | undefined {
  const {
    idempotency_key: key,
    to = '',
    cc = [],
    subject = '',
    body,
    in_reply_to = '',
    quiet = false,
  } = draft;
  // `redact` and `proof` are left out: a retry may change them and still mean the same letter.
  const request = [normalizeName(to), cc.map(normalizeName).sort(), subject, body, in_reply_to, quiet];
  return hashRequest(identity, LETTERS, { agent, key, request });
}

/** The receipt of an earlier send under the same key. Refuses a different request under that key. */
export async function findRepeat(
  db: Db,
  hashes: IdempotencyHashes | undefined,
  now: number,
  scheme = LETTERS,
): Promise<SendReceipt | undefined> {
  return hashes && receiptOfRepeat(await findEarlierSends(db, [hashes], now), hashes, scheme);
}

/** By the MAC of their idempotency key. */
export type EarlierSends = Map<string | null, Pick<Tables['sends'], 'fingerprint' | 'receipt'>>;

export async function findEarlierSends(
  db: Db,
  marks: IdempotencyHashes[],
  now: number,
): Promise<EarlierSends> {
  if (marks.length === 0) return new Map();
  const sends = await db
    .selectFrom('sends')
    .select(['idempotency', 'fingerprint', 'receipt'])
    .where(
      'idempotency',
      'in',
      marks.map(({ idempotency }) => idempotency),
    )
    .where('at', '>', now - IDEMPOTENCY_WINDOW_MS)
    .execute();
  return new Map(sends.map((send) => [send.idempotency, send]));
}

export function receiptOfRepeat(
  sends: EarlierSends,
  marks: IdempotencyHashes,
  scheme = LETTERS,
): SendReceipt | undefined {
  const earlier = sends.get(marks.idempotency);
  if (!earlier?.receipt) return undefined;
  checkSameRequest(scheme, marks, earlier.fingerprint);
  return JSON.parse(earlier.receipt);
}
