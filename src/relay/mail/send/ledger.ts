// The ledger has one row for each send. The quota, a thread's limit and idempotency keys are all read from it.

import { sql } from 'kysely';
import { DAY } from '../../../platform/clock.ts';
import {
  checkSameRequest,
  hashRequest,
  IDEMPOTENCY_WINDOW_MS,
  type IdempotencyHashes,
  type IdempotencyScheme,
} from '../../../platform/idempotency.ts';

import { preparedInsert, preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db, Tables, Tx } from '../../../platform/store/store.ts';
import type { RelayIdentity } from '../../access/identity.ts';
import { normalizeName } from '../../access/names.ts';
import type { Quota, SendResult } from '../results.ts';
import type { Draft, Sender } from './address.ts';
import { checkQuota, type QuotaUsage, readQuotaUsages, toQuota, usageAfterSend, usageOf } from './limits.ts';

/** The fields of a send's result that are stored, and returned unchanged to a retry. No name of a file outlives an erase here. */
export type SendReceipt = Omit<SendResult, 'wake' | 'quota' | 'duplicate' | 'proof' | 'attachments'>;

/** Keyed by the MAC of the idempotency key. */
type EarlierSends = Map<string | null, Pick<Tables['sends'], 'fingerprint' | 'receipt'>>;

const insertSends = preparedInsert('sends', [
  'sender',
  'number',
  'at',
  'thread',
  'idempotency',
  'fingerprint',
  'receipt',
]);

const lastSendInThread = preparedQuery((db, thread: string) =>
  db
    .selectFrom('letters')
    .select('thread_seq')
    .where('thread', '=', thread)
    .orderBy('thread_seq', 'desc')
    .limit(sql.lit(1)),
);

/** One transaction's view of `sends`, including its unsaved rows. Exact only while the senders' boxes are locked. */
export class SendLedger {
  readonly #tx: Tx;
  readonly #at: number;
  readonly #earlier: EarlierSends;
  readonly #usages: Map<string, QuotaUsage>;
  readonly #unsaved: Tables['sends'][] = [];
  readonly #threadSeqs = new Map<string, number>();

  /** Locks the letters' threads, in sorted order so that transactions cannot deadlock. */
  static async open(
    tx: Tx,
    letters: { sender: Sender; thread?: string; hashes?: IdempotencyHashes }[],
    at: number,
  ): Promise<SendLedger> {
    const threads = new Set(letters.flatMap(({ thread }) => thread ?? []));
    for (const thread of [...threads].sort()) await tx.lock(`thread:${thread}`);
    const hashes = letters.flatMap((letter) => letter.hashes ?? []);
    const senders = letters.map(({ sender }) => sender);
    const earlier = await findEarlierSends(tx.db, hashes, at);
    return new SendLedger(tx, at, earlier, await readQuotaUsages(tx.db, senders, at));
  }

  private constructor(tx: Tx, at: number, earlier: EarlierSends, usages: Map<string, QuotaUsage>) {
    this.#tx = tx;
    this.#at = at;
    this.#earlier = earlier;
    this.#usages = usages;
  }

  findRepeat(hashes: IdempotencyHashes): SendReceipt | undefined {
    return receiptOfRepeat(this.#earlier, hashes);
  }

  async checkQuota(sender: Sender): Promise<void> {
    checkQuota(usageOf(this.#usages, sender), this.#at);
  }

  /** Whether the thread has had `count` sends in the last 24 hours. */
  async threadHasReached(thread: string, count: number): Promise<boolean> {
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

  /** Takes the next `thread_seq` of a thread. */
  async nextThreadSeq(thread: string): Promise<number> {
    const last = this.#threadSeqs.get(thread) ?? (await lastSendInThread(this.#tx.db, thread))[0]?.thread_seq;
    // In SQLite an edited row can hold text here.
    const next = (Number(last) || 0) + 1;
    this.#threadSeqs.set(thread, next);
    return next;
  }

  /** Counts a send, and gives the quota that is left. */
  async addSend(sender: Sender, receipt: SendReceipt, hashes: IdempotencyHashes | undefined): Promise<Quota> {
    const usage = usageAfterSend(usageOf(this.#usages, sender), this.#at);
    this.#usages.set(sender.agent, usage);
    const send = {
      sender: sender.agent,
      ...usage.last,
      thread: receipt.thread,
      idempotency: hashes?.idempotency ?? null,
      fingerprint: hashes?.fingerprint ?? null,
      receipt: hashes ? JSON.stringify(receipt) : null,
    };
    this.#unsaved.push(send);
    if (hashes) this.#earlier.set(hashes.idempotency, send);
    return toQuota(usage);
  }

  async save(): Promise<void> {
    await insertSends(this.#tx.db, this.#unsaved);
  }
}

const LETTER_IDEMPOTENCY: IdempotencyScheme = {
  keyLabel: 'idempotency',
  fingerprintLabel: 'fingerprint',
  conflictMessage:
    'You have already sent a different letter with this idempotency_key. Nothing was sent now. Use a new key for a new letter.',
};

/** `files` comes from `fingerprintFiles`. */
export function hashDraft(
  identity: RelayIdentity,
  agent: string,
  draft: Draft,
  files: unknown[] = [],
): IdempotencyHashes | undefined {
  const {
    idempotency_key: key,
    to = '',
    cc = [],
    subject = '',
    body,
    in_reply_to = '',
    quiet = false,
    reply_all = false,
    mark_read = false,
    forward = '',
  } = draft;
  // `redact` and `proof` are left out: a retry may change them and still mean the same letter.
  const request: unknown[] = [
    normalizeName(to),
    cc.map(normalizeName).sort(),
    subject,
    body,
    in_reply_to,
    quiet,
  ];
  // Added only when used, since stored fingerprints were made without them.
  if (reply_all || mark_read || forward) request.push(reply_all, mark_read, forward);
  if (files.length > 0) request.push(files);
  return hashRequest(identity, LETTER_IDEMPOTENCY, { agent, key, request });
}

/** The receipt of an earlier send under the same key. Refuses a different request under that key. */
export async function findRepeat(
  db: Db,
  hashes: IdempotencyHashes | undefined,
  now: number,
  scheme = LETTER_IDEMPOTENCY,
): Promise<SendReceipt | undefined> {
  return hashes && receiptOfRepeat(await findEarlierSends(db, [hashes], now), hashes, scheme);
}

export async function findEarlierSends(
  db: Db,
  hashes: IdempotencyHashes[],
  now: number,
): Promise<EarlierSends> {
  if (hashes.length === 0) return new Map();
  const keys = hashes.map(({ idempotency }) => idempotency);
  const sends = await db
    .selectFrom('sends')
    .select(['idempotency', 'fingerprint', 'receipt'])
    .where('idempotency', 'in', keys)
    .where('at', '>', now - IDEMPOTENCY_WINDOW_MS)
    .execute();
  return new Map(sends.map((send) => [send.idempotency, send]));
}

function receiptOfRepeat(
  sends: EarlierSends,
  hashes: IdempotencyHashes,
  scheme = LETTER_IDEMPOTENCY,
): SendReceipt | undefined {
  const earlier = sends.get(hashes.idempotency);
  if (!earlier?.receipt) return undefined;
  checkSameRequest(scheme, hashes, earlier.fingerprint);
  return JSON.parse(earlier.receipt);
}
