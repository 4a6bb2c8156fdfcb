// Replaces the content of old, read letters by a signed notice. The seals stay, and with them the chain.

import { setImmediate } from 'node:timers/promises';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Db } from '../../platform/store/store.ts';
import { open, type Stored } from '../boxes/letters.ts';

/** Letters in one transaction. At their largest they hold 13 MB of text. */
const BATCH = 50;

interface Pruning {
  letter: Stored;
  notice: string;
}

/** Prunes the read letters that were sealed before an instant, and says how many after each transaction. */
export async function* prune(relay: Relay, before: number, stopping: AbortSignal): AsyncIterable<number> {
  for (const { name } of await relay.store.db.selectFrom('boxes').select('name').execute()) {
    for await (const batch of dueIn(relay, name, before, stopping)) yield await replace(relay, batch);
  }
}

/** A box is in order of age, so the walk ends at the first letter that is too young. */
async function* dueIn(relay: Relay, box: string, before: number, stopping: AbortSignal) {
  const { store, clock, notary } = relay;
  for (let after: number | undefined = 0; after !== undefined; ) {
    stopping.throwIfAborted();
    const page: Stored[] = await readLettersAfter(store.db, box, after);
    const batch: Pruning[] = [];
    after = page.at(-1)?.seq;
    for (const letter of page) {
      const opened = open(relay, letter);
      // A notice on a letter that was tampered with would sign away the evidence.
      if (opened.state !== 'sound') continue;
      const sealedAt = opened.seal.iat * SECOND;
      // One that was sealed while the clock ran ahead says nothing of those behind it.
      if (sealedAt > clock.now()) continue;
      if (sealedAt >= before) {
        after = undefined;
        break;
      }
      batch.push({ letter, notice: notary.pruned(opened.seal, opened.content) });
    }
    if (batch.length > 0) yield batch;
    // SQLite answers without leaving the event loop, and requests are waiting on it.
    await setImmediate();
  }
}

function readLettersAfter(db: Db, box: string, seq: number): Promise<Stored[]> {
  return db
    .selectFrom('letters')
    .selectAll()
    .where('box', '=', box)
    .where('seq', '>', seq)
    .where('read_at', 'is not', null)
    .where('content', 'is not', null)
    .orderBy('seq')
    .limit(BATCH)
    .execute();
}

/** Only the very content that was checked is replaced: not one changed since, nor one that a replica has pruned. */
function replace({ store }: Relay, batch: Pruning[]): Promise<number> {
  return store.write(async ({ db }) => {
    let replaced = 0;
    for (const { letter, notice } of batch) {
      const { numUpdatedRows } = await db
        .updateTable('letters')
        .set({ content: null, pruned: notice, bytes: 0 })
        .where('id', '=', letter.id)
        .where('content', '=', letter.content)
        .executeTakeFirstOrThrow();
      replaced += Number(numUpdatedRows);
    }
    return replaced;
  });
}
