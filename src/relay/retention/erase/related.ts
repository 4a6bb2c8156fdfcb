// Finds the other letters that hold a letter's words: its copies, its forwards, and replies that took its subject.

import { setImmediate } from 'node:timers/promises';
import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { Content, Seal } from '../../../seal/format.ts';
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
  const unsalted = (each: Content) => JSON.stringify({ ...each, salt: '' });
  return letters.filter((letter) => {
    const other = openLetter(relay, letter);
    if (other.seal && (other.seal.from !== seal.from || other.seal.iat !== seal.iat)) return false;
    return !content || other.state !== 'valid' || unsalted(other.content) === unsalted(content);
  });
}

/**
 * The letters that forward one of `ids`, directly or not. `scanned` holds how far each box has been looked through,
 * and is advanced, so that another call finds only what has arrived since.
 */
export async function findForwards(
  db: Db,
  ids: string[],
  scanned: Map<string, number>,
): Promise<StoredLetter[]> {
  const forwards: StoredLetter[] = [];
  for (const { name, seq } of await db.selectFrom('boxes').select(['name', 'seq']).execute()) {
    for (let after = scanned.get(name) ?? 0; after < seq; after += SCAN_LETTERS) {
      const keys = await db
        .selectFrom('letters')
        .select(['box', 'seq'])
        .where('box', '=', name)
        .where((eb) => eb.between('seq', after + 1, Math.min(after + SCAN_LETTERS, seq)))
        .where('content', 'like', '%"forwarded":{%')
        .execute();
      forwards.push(...(await loadMatching(db, keys, (content) => forwardsOneOf(ids, content))));
      await setImmediate();
    }
    scanned.set(name, seq);
  }
  return forwards;
}

function forwardsOneOf(ids: string[], content: Content): boolean {
  return forwardedLetters(content).some(({ id = '' }) => ids.includes(id));
}

/**
 * The letters that hold this one's subject in the threads of `erased`, and are not erased with it. None if it took
 * its subject from an earlier letter.
 */
export async function findRepliesWithSubject(
  db: Db,
  { stored, content }: CheckedLetter,
  erased: StoredLetter[],
): Promise<StoredLetter[]> {
  if (content?.subject === '') return [];
  const keys = await db
    .selectFrom('letters')
    .select(['box', 'seq'])
    .where('thread', 'in', [...new Set(erased.map(({ thread }) => thread))])
    .orderBy('stored_at')
    .orderBy('thread_seq')
    .orderBy('sent_seq')
    .execute();
  const ids = erased.map(({ id }) => id);
  const copies = erased.filter(
    ({ thread, thread_seq }) => thread === stored.thread && thread_seq === stored.thread_seq,
  );
  // Once the letter's text is gone, its subject is known only from a reply that took it.
  const subject = content?.subject ?? (await findTakenSubject(db, keys, copies));
  if (subject === undefined) return [];
  const holdsSubject = (other: Content) =>
    [other, ...forwardedLetters(other)].some((each) => each.subject === subject);
  const letters = await loadMatching(db, keys, (other) => holdsSubject(other) && !forwardsOneOf(ids, other));
  const placeInThread = ({ thread, thread_seq }: StoredLetter) =>
    thread === stored.thread ? thread_seq : Infinity;
  if (letters.some((letter) => placeInThread(letter) < stored.thread_seq)) return [];
  return letters.filter((letter) => placeInThread(letter) > stored.thread_seq);
}

async function findTakenSubject(
  db: Db,
  keys: LetterKey[],
  copies: StoredLetter[],
): Promise<string | undefined> {
  const [reply] = await loadMatching(db, [...keys], ({ subject_of }) =>
    copies.some(({ id }) => id === subject_of),
  );
  return reply && JSON.parse(reply.content ?? '{}').subject;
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
