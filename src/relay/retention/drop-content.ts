// The one place where a letter loses its content, whether it is pruned or erased. All that is kept of that content
// elsewhere goes in the same transaction.

import type { Tx } from '../../platform/store/store.ts';
import type { StoredLetter } from '../boxes/letters.ts';
import { detachFiles } from '../mail/files/storage/references.ts';
import { removeFromIndex } from '../mail/search/segments.ts';

/** A letter whose seal has been checked, and the signed notice that is to replace its content. */
export interface PrunableLetter {
  letter: StoredLetter;
  notice: string;
}

/**
 * The letters must be marked read. Skips one whose content has changed since it was checked, or that a replica has
 * pruned, and returns how many were not skipped. Afterwards, call `deleteExpiredFiles` and `store.scrub`.
 */
export async function dropContent(tx: Tx, letters: PrunableLetter[]): Promise<number> {
  const dropped: StoredLetter[] = [];
  for (const { letter, notice } of letters) {
    const { numUpdatedRows } = await tx.db
      .updateTable('letters')
      .set({ content: null, pruned: notice, bytes: 0 })
      .where('id', '=', letter.id)
      .where('content', '=', letter.content)
      .executeTakeFirstOrThrow();
    if (numUpdatedRows > 0) dropped.push(letter);
  }
  await detachFiles(
    tx,
    dropped.map(({ id }) => id),
  );
  await removeFromIndex(tx, dropped);
  return dropped.length;
}
