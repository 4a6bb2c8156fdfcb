// Finds the other letters that hold a letter's words: its copies, its forwards, and replies that took its subject.

import { setImmediate } from 'node:timers/promises';
import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { Content, Seal } from '../../../seal/format.ts';
import { subjectOrigins, withoutCopiedSubjects } from '../../boxes/copied-subjects.ts';
import { openLetter, type StoredLetter } from '../../boxes/letters.ts';
import { forwardedLetters } from '../../boxes/text.ts';
import { type LetterKey, takeBatch } from '../../mail/search/batches.ts';

/** A letter that is valid or pruned. */
export interface CheckedLetter {
  stored: StoredLetter;
  seal: Seal;
  content?: Content;
}

/** How many letters the database looks through in one query. */
const SCAN_LETTERS = 1000;

/** The letter and its cc copies, including any that fail their seals. */
export async function findCopies(
  relay: Relay,
  { stored, seal, content }: CheckedLetter,
): Promise<StoredLetter[]> {
  const letters = await relay.store.db
    .selectFrom('letters')
    .selectAll()
    .where('thread', '=', stored.thread)
    .where('thread_seq', '=', stored.thread_seq)
    .orderBy('sent_seq')
    .execute();
  // `thread_seq` is not sealed, so an edit of it must not get another letter erased.
  const ownWords = (each: Content) => JSON.stringify({ ...withoutCopiedSubjects(each), salt: '' });
  return letters.filter((letter) => {
    const other = openLetter(relay, letter);
    if (other.seal && (other.seal.from !== seal.from || other.seal.iat !== seal.iat)) return false;
    return !content || other.state !== 'valid' || ownWords(other.content) === ownWords(content);
  });
}

/**
 * The letters that forward one of `originals`, directly or not, or that the relay copied its subject into. `scanned`
 * holds how far each box has been looked through, and is advanced, so that another call finds only what has arrived since.
 */
export async function findQuotingLetters(
  db: Db,
  originals: StoredLetter[],
  scanned: Map<string, number>,
): Promise<StoredLetter[]> {
  const threads = originals.map(({ thread }) => thread);
  const quotes = (content: Content) =>
    forwardsOneOf(originals, content) || hasOneOf(originals, subjectOrigins(content));
  const found: StoredLetter[] = [];
  for (const { name, seq } of await db.selectFrom('boxes').select(['name', 'seq']).execute()) {
    for (let after = scanned.get(name) ?? 0; after < seq; after += SCAN_LETTERS) {
      const keys = await db
        .selectFrom('letters')
        .select(['box', 'seq'])
        .where('box', '=', name)
        .where((eb) => eb.between('seq', after + 1, Math.min(after + SCAN_LETTERS, seq)))
        .where((eb) => eb('thread', 'in', threads).or('content', 'like', '%"forwarded":{%'))
        .execute();
      found.push(...(await loadMatching(db, keys, quotes)));
      await setImmediate();
    }
    scanned.set(name, seq);
  }
  return found;
}

export function forwardsOneOf(originals: StoredLetter[], content: Content): boolean {
  return hasOneOf(
    originals,
    forwardedLetters(content).map(({ id }) => id),
  );
}

function hasOneOf(letters: StoredLetter[], ids: (string | undefined)[]): boolean {
  return letters.some(({ id }) => ids.includes(id));
}

/** Does not check seals. Empties `keys`. */
async function loadMatching(db: Db, keys: LetterKey[], test: (content: Content) => boolean) {
  const passes = ({ content }: StoredLetter) => {
    try {
      return content !== null && test(JSON.parse(content));
    } catch {
      return false;
    }
  };
  const letters: StoredLetter[] = [];
  for (; keys.length > 0; await setImmediate()) letters.push(...(await takeBatch(db, keys)).filter(passes));
  return letters;
}
