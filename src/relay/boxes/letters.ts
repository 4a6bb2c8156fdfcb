// Stored letters: making and parsing ids, verifying seals, and marking letters as read.

import type { Relay } from '../../platform/context.ts';
import { randomId, randomText } from '../../platform/ids.ts';
import type { Tables, Tx } from '../../platform/store/store.ts';
import type { Content, Seal, SealedLetter } from '../../seal/format.ts';
import { type Box, lockBoxes, saveBoxes } from './counters.ts';
import type { PrunedNotice } from './sealer.ts';
import { forwardedLetters, type LetterText } from './text.ts';

export type StoredLetter = Tables['letters'];

export interface LetterToSeal {
  id: string;
  from: string;
  from_kind?: Seal['from_kind'];
  /** The box. For a cc copy it differs from `content.to`. */
  to: string;
  key_id?: string;
  at: number;
  thread_seq: number;
  quiet: boolean;
  content: Omit<Content, 'salt'>;
}

/** A stored letter after its seal has been checked. */
export type OpenedLetter =
  | { state: 'valid'; seal: Seal; content: Content }
  | { state: 'pruned'; seal: Seal }
  /** `seal` is set if the seal itself is valid, but the content or the row's columns do not match it. */
  | { state: 'tampered'; seal?: Seal };

/**
 * Makes random ids for one transaction. They share their first three random characters, so they fall on the same page
 * of each index. Otherwise each letter would cause three more pages to be written and flushed.
 */
export function createLetterIdGenerator(): () => string {
  const start = randomId('ltr', 3);
  return () => start + randomText(17);
}

/** The id in canonical form, or undefined if it is malformed. */
export function parseLetterId(text: string): string | undefined {
  return /^ltr_[a-z0-9]{20}$/.exec(text.trim().toLowerCase())?.[0];
}

/** The size of a letter's text. */
export function letterBytes(letter: LetterText & { subject?: string }): number {
  return [letter, ...forwardedLetters(letter)].reduce(
    (sum, { subject = '', body }) => sum + Buffer.byteLength(subject) + Buffer.byteLength(body),
    0,
  );
}

/** A letter's size with its files, as counted against `gate.max_unread_mb`. */
export function bytesInBox(letter: LetterText & Pick<Content, 'subject' | 'attachments'>): number {
  return (letter.attachments ?? []).reduce((sum, { size }) => sum + size, letterBytes(letter));
}

export function toSealedLetter({ seal, content, pruned }: StoredLetter): SealedLetter {
  return { seal, content: content ?? undefined, pruned: pruned ?? undefined };
}

export function openLetter(
  { sealer: { sealVerifier }, identity }: Relay,
  stored: StoredLetter,
): OpenedLetter {
  const checked = sealVerifier.token('letter+jwt', stored.seal);
  if (typeof checked === 'string' || checked.claims.iss !== identity.relayId) return { state: 'tampered' };
  const seal = checked.claims;
  if (sealVerifier.content(seal, toSealedLetter(stored))) return { state: 'tampered', seal };

  const content: Content | undefined = stored.content === null ? undefined : JSON.parse(stored.content);
  if (!columnsMatchSeal(stored, seal, content)) return { state: 'tampered', seal };
  return content ? { state: 'valid', seal, content } : { state: 'pruned', seal };
}

/**
 * Whether the row's lookup columns match its seal and its content or pruning notice. The caller must verify those
 * first.
 */
export function columnsMatchSeal(stored: StoredLetter, seal: Seal, content?: Content): boolean {
  const { id, box, seq, sender, thread } = stored;
  const matches = id === seal.id && box === seal.box && seq === seal.seq && sender === seal.from;
  return matches && thread === ((content ?? parsePrunedNotice(stored)).thread ?? thread);
}

function parsePrunedNotice({ pruned }: StoredLetter): PrunedNotice {
  return JSON.parse(Buffer.from(pruned?.split('.')[1] ?? '', 'base64url').toString());
}

/** Keeps the time of each letter's first fetch. */
export async function markLettersFetched(tx: Tx, box: string, ids: string[], now: number): Promise<void> {
  // Without the box's lock, this could deadlock with marking the same letters as read.
  await lockBoxes(tx, [box]);
  await tx.db
    .updateTable('letters')
    .set({ fetched_at: now })
    .where('id', 'in', ids)
    .where('fetched_at', 'is', null)
    .execute();
}

/** The `read_at` of a letter that has left the unread folder unread: it was erased, or could not be delivered. */
export const NEVER_READ = 0;

/** Ids that are not unread letters of this box are ignored. */
export async function markLettersRead(
  tx: Tx,
  name: string,
  ids: string[],
  now: number,
): Promise<{ marked: string[]; box: Box }> {
  const box = (await lockBoxes(tx, [name]))(name);
  if (ids.length === 0) return { marked: [], box };

  // Select by id only: with a condition on the box, SQLite would scan all of the box's unread letters.
  const named = await tx.db
    .selectFrom('letters')
    .select(['id', 'box', 'read_at', 'bytes'])
    .where('id', 'in', ids)
    .execute();
  const letters = named.filter((letter) => letter.box === name && letter.read_at === null);
  const marked = letters.map(({ id }) => id);
  if (marked.length === 0) return { marked, box };
  await tx.db.updateTable('letters').set({ read_at: now }).where('id', 'in', marked).execute();

  const unreadNonQuiet = tx.db
    .selectFrom('letters')
    .select('seq')
    .where('box', '=', name)
    .where('quiet', '=', 0)
    .where('read_at', 'is', null);
  const firstSeqIn = async (order: 'asc' | 'desc') =>
    (await unreadNonQuiet.orderBy('seq', order).limit(1).executeTakeFirst())?.seq ?? 0;
  box.first_loud = await firstSeqIn('asc');
  box.last_loud = await firstSeqIn('desc');
  box.unread -= letters.length;
  box.unread_bytes -= letters.reduce((sum, { bytes }) => sum + bytes, 0);
  await saveBoxes(tx, [box]);
  tx.hint('mail');
  return { marked, box };
}
