// Boxes that one transaction has locked, and the letters that it seals into them.

import type { Relay } from '../../platform/context.ts';
import { randomText } from '../../platform/ids.ts';
import { preparedInsert } from '../../platform/store/prepared.ts';
import type { Tx } from '../../platform/store/store.ts';
import { type Box, lockBoxes, saveBoxes } from './counters.ts';
import { type Posting, type Stored, sizeOf } from './letters.ts';
import type { Sealer } from './notary.ts';

const insertLetters = preparedInsert('letters', [
  'id',
  'box',
  'seq',
  'sender',
  'sent_seq',
  'thread',
  'stored_at',
  'quiet',
  'bytes',
  'seal',
  'content',
]);

/** A letter as it is first stored. */
export type Fresh = Omit<Stored, 'read_at' | 'pruned'>;

export class OpenBoxes {
  readonly get: (name: string) => Box;
  readonly #seal: Sealer;
  readonly #tx: Tx;
  readonly #moved = new Set<Box>();
  readonly #unsaved: Promise<Fresh>[] = [];

  static async lock({ notary }: Relay, tx: Tx, names: string[]): Promise<OpenBoxes> {
    const get = await lockBoxes(tx, names);
    return new OpenBoxes(notary.sealer(), tx, get);
  }

  private constructor(seal: Sealer, tx: Tx, get: (name: string) => Box) {
    this.#seal = seal;
    this.#tx = tx;
    this.get = get;
  }

  /** Makes a letter the next of its box, and advances that box and its sender's at once. Only the signature comes later. */
  append(posting: Posting): Promise<Fresh> {
    const { id, key_id, at, quiet } = posting;
    const [from, to] = [this.get(posting.from), this.get(posting.to)];
    const content = JSON.stringify({ salt: randomText(26), ...posting.content });
    const { jws, hash } = this.#seal(to, { id, from: from.name, key_id, content, at });
    const bytes = sizeOf(posting.content);

    from.sent++;
    to.seq++;
    to.hash = hash;
    to.unread++;
    to.unread_bytes += bytes;
    if (!quiet) {
      to.first_loud ||= to.seq;
      to.last_loud = to.seq;
    }
    this.#moved.add(from).add(to);
    const filed = {
      box: to.name,
      seq: to.seq,
      sender: from.name,
      sent_seq: from.sent,
      thread: posting.content.thread,
    };
    const unsealed = { id, ...filed, stored_at: at, quiet: Number(quiet), bytes, content };
    const sealed = jws.then((seal) => ({ ...unsealed, seal }));
    this.#unsaved.push(sealed);
    return sealed;
  }

  async save(): Promise<void> {
    await saveBoxes(this.#tx, [...this.#moved]);
    await insertLetters(this.#tx.db, await Promise.all(this.#unsaved));
  }
}
