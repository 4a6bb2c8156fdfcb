// Boxes that one transaction has locked, and the letters that it seals into them.

import type { Relay } from '../../platform/context.ts';
import { randomText } from '../../platform/ids.ts';
import { preparedInsert } from '../../platform/store/prepared.ts';
import type { Tx } from '../../platform/store/store.ts';
import { type Box, lockBoxes, saveBoxes } from './counters.ts';
import { bytesInBox, type LetterToSeal, markLettersRead, type StoredLetter } from './letters.ts';
import type { SealNextLetter } from './sealer.ts';

const insertLetters = preparedInsert('letters', [
  'id',
  'box',
  'seq',
  'sender',
  'sent_seq',
  'thread',
  'thread_seq',
  'stored_at',
  'quiet',
  'bytes',
  'seal',
  'content',
]);

/** Keeps one statement within both databases' limits on parameters. */
const MAX_IDS_PER_STATEMENT = 10_000;

/** A letter as it is first stored. */
export type NewLetterRow = Omit<StoredLetter, 'read_at' | 'fetched_at' | 'pruned'>;

export class LockedBoxes {
  readonly get: (name: string) => Box;
  readonly #seal: SealNextLetter;
  readonly #tx: Tx;
  readonly #changed = new Set<Box>();
  readonly #unsaved: Promise<NewLetterRow>[] = [];

  static async lock({ sealer }: Relay, tx: Tx, names: string[]): Promise<LockedBoxes> {
    const get = await lockBoxes(tx, names);
    return new LockedBoxes(sealer.forTransaction(), tx, get);
  }

  private constructor(seal: SealNextLetter, tx: Tx, get: (name: string) => Box) {
    this.#seal = seal;
    this.#tx = tx;
    this.get = get;
  }

  /**
   * Appends a letter, and updates the recipient's and sender's counters synchronously. The promise resolves once the
   * letter is signed.
   */
  append(letter: LetterToSeal): Promise<NewLetterRow> {
    const { id, from_kind, key_id, at, thread_seq, quiet } = letter;
    const [from, to] = [this.get(letter.from), this.get(letter.to)];
    const content = { salt: randomText(26), ...letter.content };
    const { jws, hash, json } = this.#seal(to, { id, from: from.name, from_kind, key_id, content, at });
    const bytes = bytesInBox(letter.content);

    from.sent++;
    to.seq++;
    to.hash = hash;
    to.unread++;
    to.unread_bytes += bytes;
    if (!quiet) {
      to.first_loud ||= to.seq;
      to.last_loud = to.seq;
    }
    this.#changed.add(from).add(to);
    const unsealed = {
      id,
      box: to.name,
      seq: to.seq,
      sender: from.name,
      sent_seq: from.sent,
      thread: content.thread,
      thread_seq,
      stored_at: at,
      quiet: Number(quiet),
      bytes,
      content: json,
    };
    const sealed = jws.then((seal) => Object.assign(unsealed, { seal }));
    this.#unsaved.push(sealed);
    return sealed;
  }

  /** Returns the ids that were unread letters of the box. */
  async markRead(name: string, ids: string[], now: number): Promise<string[]> {
    const marked: string[] = [];
    for (let first = 0; first < ids.length; first += MAX_IDS_PER_STATEMENT) {
      // The box's counters are worked out from what is stored, which must include the letters appended so far.
      await this.save();
      const result = await markLettersRead(
        this.#tx,
        name,
        ids.slice(first, first + MAX_IDS_PER_STATEMENT),
        now,
      );
      Object.assign(this.get(name), result.box);
      marked.push(...result.marked);
    }
    return marked;
  }

  async save(): Promise<void> {
    if (this.#changed.size === 0) return;
    await saveBoxes(this.#tx, [...this.#changed]);
    this.#changed.clear();
    await insertLetters(this.#tx.db, await Promise.all(this.#unsaved.splice(0)));
  }
}
