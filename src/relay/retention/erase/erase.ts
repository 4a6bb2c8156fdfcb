// The owner takes a letter back. The letter, its copies and its forwards are pruned at once, read or not, and its replies
// lose the subject that they took from it. An erasure that was cut off is finished by repeating it.

import type { Relay } from '../../../platform/context.ts';
import { Refusal, reasonOf } from '../../../platform/errors.ts';
import { recordActivity } from '../../access/activity.ts';
import { OPERATOR } from '../../access/names.ts';
import { lockBoxes } from '../../boxes/counters.ts';
import {
  markLettersRead,
  NEVER_READ,
  openLetter,
  parseLetterId,
  type StoredLetter,
} from '../../boxes/letters.ts';
import { deleteExpiredFiles } from '../../mail/files/storage/delete.ts';
import { dropContent } from '../drop-content.ts';
import { messages } from './messages.ts';
import { type CheckedLetter, findCopies, findQuotingLetters, forwardsOneOf } from './related.ts';
import { removeCopiedSubjects } from './subjects.ts';

export interface Erasure {
  /** The letter and its copies first. */
  erased: string[];
  /** The recipients that were given the text of one of them before it was erased. */
  fetched_by: string[];
}

const BATCH_SIZE = 50;
const SCRUB_ATTEMPTS = 4;

export async function eraseLetter(relay: Relay, id: string): Promise<Erasure> {
  const letter = await findLetterToErase(relay, id);
  const { letters, keptSubjects } = await eraseEverywhere(relay, await findCopies(relay, letter));
  await clearFiles(relay);

  const tampered = letters.filter(({ content }) => content !== null).length + keptSubjects;
  if (tampered > 0) throw new Refusal('tampered', messages.othersTampered(tampered));
  // Whoever forwarded it can read it in their own forward, which records no fetch.
  const forwarders = letters.map(({ sender }) => sender).filter((name) => name !== letter.seal.from);
  return {
    erased: letters.map((each) => each.id),
    fetched_by: [...new Set([...fetchedBy(letters), ...forwarders])].sort(),
  };
}

export async function findLetterToErase(relay: Relay, givenId: string): Promise<CheckedLetter> {
  const id = parseLetterId(givenId);
  const stored =
    id && (await relay.store.db.selectFrom('letters').selectAll().where('id', '=', id).executeTakeFirst());
  if (!stored) throw new Refusal('not_found', messages.noSuchLetter);
  const opened = openLetter(relay, stored);
  if (opened.state === 'tampered') throw new Refusal('tampered', messages.tampered);
  return { stored, ...opened };
}

/** A letter that is marked read counts as fetched: its preview may have been all of it, and 0.2.0 recorded no fetch. */
export function fetchedBy(letters: StoredLetter[]): string[] {
  const fetched = letters.filter(({ fetched_at, read_at }) => fetched_at !== null || read_at);
  return [...new Set(fetched.map(({ box }) => box))].sort();
}

/** Nobody can quote what has been erased, so each round finds only letters that were sent during the last. */
async function eraseEverywhere(relay: Relay, originals: StoredLetter[]) {
  const scanned = new Map<string, number>();
  const letters: StoredLetter[] = [];
  let keptSubjects = 0;
  const whole = [...originals];
  const replies: StoredLetter[] = [];
  while (whole.length + replies.length > 0) {
    while (whole.length > 0) letters.push(...(await eraseBatch(relay, whole.splice(0, BATCH_SIZE))));
    while (replies.length > 0)
      keptSubjects += await removeCopiedSubjects(relay, replies.splice(0, BATCH_SIZE));
    for (const letter of await findQuotingLetters(relay.store.db, originals, scanned))
      (forwardsOneOf(originals, JSON.parse(letter.content ?? '{}')) ? whole : replies).push(letter);
  }
  return { letters, keptSubjects };
}

/** Returns the letters as they stand afterwards. One that fails its seal is left as it is, since it is evidence. */
function eraseBatch(relay: Relay, letters: StoredLetter[]): Promise<StoredLetter[]> {
  const { store, clock, sealer } = relay;
  const prunable = letters.flatMap((letter) => {
    const opened = openLetter(relay, letter);
    if (opened.state !== 'valid') return [];
    return { letter, notice: sealer.signPrunedNotice(opened.seal, opened.content) };
  });
  const idsIn = (box?: string) =>
    prunable.flatMap(({ letter }) => (box === undefined || letter.box === box ? letter.id : []));
  const ids = letters.map(({ id }) => id);

  return store.write(async (tx) => {
    // A forward is stored under its sender's lock, and a letter's own sender can forward it too.
    const parties = prunable.flatMap(({ letter }) => [letter.box, letter.sender]);
    await lockBoxes(tx, parties);
    for (const box of new Set(prunable.map(({ letter }) => letter.box)))
      await markLettersRead(tx, box, idsIn(box), NEVER_READ);
    if ((await dropContent(tx, prunable)) > 0)
      await recordActivity(tx, clock.now(), { event: 'erase', agent: OPERATOR, letter_ids: idsIn() });
    const after = await tx.db.selectFrom('letters').selectAll().where('id', 'in', ids).execute();
    return after.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
  });
}

async function clearFiles(relay: Relay): Promise<void> {
  await deleteExpiredFiles(relay);
  for (let attempt = 0; attempt < SCRUB_ATTEMPTS; attempt++) {
    const isClean = await relay.store.scrub().catch((error) => {
      throw new Refusal('unavailable', messages.scrubFailed(reasonOf(error)));
    });
    if (isClean) return;
  }
  throw new Refusal('unavailable', messages.filesInUse);
}
