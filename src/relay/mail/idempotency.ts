// A send that is repeated under the same idempotency key gets its first result, and sends nothing.

import { HOUR } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import type { Identity } from '../access/identity.ts';
import { normalizeName } from '../access/names.ts';
import type { Draft } from './draft.ts';
import type { SendResult } from './results.ts';

/** The part of a result that does not change with time. */
export type Receipt = Omit<SendResult, 'wake' | 'quota' | 'duplicate' | 'proof'>;

/** Both are MACs, because a key is free text and the arguments may hold what was redacted. */
export interface Marks {
  idempotency: string;
  fingerprint: string;
}

const KEPT_MS = 12 * HOUR;

export function marksOf(identity: Identity, sender: string, draft: Draft): Marks | undefined {
  const { idempotency_key, to = '', cc = [], subject = '', body, in_reply_to = '', quiet = false } = draft;
  if (idempotency_key === undefined) return undefined;
  // `redact` and `proof` ask for no other letter.
  const letter = JSON.stringify([
    normalizeName(to),
    cc.map(normalizeName).sort(),
    subject,
    body,
    in_reply_to,
    quiet,
  ]);
  return {
    idempotency: identity.mac('idempotency', sender, idempotency_key),
    fingerprint: identity.mac('fingerprint', sender, idempotency_key, letter),
  };
}

/** By the MAC of their idempotency key. */
export type EarlierSends = Map<string | null, Pick<Tables['sends'], 'fingerprint' | 'receipt'>>;

export async function earlierSends(db: Db, marks: Marks[], now: number): Promise<EarlierSends> {
  if (marks.length === 0) return new Map();
  const sends = await db
    .selectFrom('sends')
    .select(['idempotency', 'fingerprint', 'receipt'])
    .where(
      'idempotency',
      'in',
      marks.map(({ idempotency }) => idempotency),
    )
    .where('at', '>', now - KEPT_MS)
    .execute();
  return new Map(sends.map((send) => [send.idempotency, send]));
}

export function receiptOfRepeat(sends: EarlierSends, marks: Marks): Receipt | undefined {
  const earlier = sends.get(marks.idempotency);
  if (!earlier?.receipt) return undefined;
  if (earlier.fingerprint === marks.fingerprint) return JSON.parse(earlier.receipt);
  throw new Refusal(
    'idempotency_conflict',
    'You have already sent a different letter with this idempotency_key. Nothing was sent now. Use a new key for a new letter.',
  );
}
