// Pruning replaces the content of old, read letters by a signed notice, and then clears the text out of the
// database's files. The seals stay, so the chain still verifies.

import { setImmediate } from 'node:timers/promises';
import type { Chore } from '../../platform/chores/chore.ts';
import { scheduledChore } from '../../platform/chores/scheduled.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { reasonOf } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { raiseAlertInOwnTransaction } from '../alerts/raise.ts';
import { auditSettings } from '../audit/settings.ts';
import { openLetter, type StoredLetter } from '../boxes/letters.ts';
import { deleteExpiredFiles } from '../mail/files/storage/delete.ts';
import { alertMessages } from './alert-messages.ts';
import { dropContent, type PrunableLetter } from './drop-content.ts';

/** Letters in one transaction. At their largest they hold 13 MB of text. */
const BATCH_SIZE = 50;

export function pruneChore(relay: Relay, days: number, schedule: string): Chore {
  const { store, clock, log, settings, identity } = relay;
  /** True at first, because the previous process may have stopped between pruning and scrubbing. */
  let needsScrub = true;

  async function run(dueAt: number, stopping: AbortSignal): Promise<void> {
    let letters = 0;
    for await (const pruned of pruneLetters(relay, clock.now() - days * DAY, stopping)) {
      needsScrub = true;
      letters += pruned;
    }
    if (letters > 0) log.info({ letters }, 'old letters were pruned');
    if (!needsScrub) return;
    await deleteExpiredFiles(relay, stopping);

    try {
      needsScrub = !(await store.scrub());
    } catch (error) {
      // Alert instead of throwing: a chore that throws is retried every minute, and each attempt could fill the disk again.
      return raiseAlertInOwnTransaction(relay, {
        type: 'retention.failed',
        title: alertMessages.notClearedTitle,
        text: alertMessages.notCleared(reasonOf(error)),
        once: String(dueAt),
      });
    }
    if (needsScrub)
      throw new Error('Pruned text stays in the database files while another process uses them.');
  }

  const { timezone } = settings.get(auditSettings);
  return scheduledChore(relay, { name: 'prune', schedule, timezone, since: identity.createdAt, run });
}

/** Prunes the read letters that were sealed before an instant, and yields the count of each transaction. */
export async function* pruneLetters(
  relay: Relay,
  before: number,
  stopping: AbortSignal,
): AsyncIterable<number> {
  for (const { name } of await relay.store.db.selectFrom('boxes').select('name').execute()) {
    for await (const batch of findPrunable(relay, name, before, stopping))
      yield await relay.store.write((tx) => dropContent(tx, batch));
  }
}

/** A box is in order of age, so the scan stops at the first letter that is too recent. */
async function* findPrunable(relay: Relay, box: string, before: number, stopping: AbortSignal) {
  const { store, clock, sealer } = relay;
  for (let after: number | undefined = 0; after !== undefined; ) {
    stopping.throwIfAborted();
    const page: StoredLetter[] = await readLettersAfter(store.db, box, after);
    const batch: PrunableLetter[] = [];
    after = page.at(-1)?.seq;
    for (const letter of page) {
      const opened = openLetter(relay, letter);
      // Pruning a letter that was tampered with would destroy the evidence.
      if (opened.state !== 'valid') continue;
      const sealedAt = opened.seal.iat * SECOND;
      // A letter sealed while the clock ran ahead can be followed by older ones, so it does not stop the scan.
      if (sealedAt > clock.now()) continue;
      if (sealedAt >= before) {
        after = undefined;
        break;
      }
      batch.push({ letter, notice: sealer.signPrunedNotice(opened.seal, opened.content) });
    }
    if (batch.length > 0) yield batch;
    // SQLite queries are synchronous, so yield to the event loop to let waiting requests run.
    await setImmediate();
  }
}

function readLettersAfter(db: Db, box: string, seq: number): Promise<StoredLetter[]> {
  return db
    .selectFrom('letters')
    .selectAll()
    .where('box', '=', box)
    .where('seq', '>', seq)
    .where('read_at', 'is not', null)
    .where('content', 'is not', null)
    .orderBy('seq')
    .limit(BATCH_SIZE)
    .execute();
}
