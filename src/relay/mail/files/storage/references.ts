// Which letters have which files. A file is kept for as long as one letter has it. Every change to that takes one
// lock, so a file cannot be given to a new letter while its deletion begins.

import { Refusal } from '../../../../platform/errors.ts';
import type { Tx } from '../../../../platform/store/store.ts';
import { messages } from '../messages.ts';

export const FILES_LOCK = 'files';

/** Gives the files, in order, to a letter and its copies. A refusal changes nothing. */
export async function attachFiles(
  { db, lock }: Tx,
  letters: { id: string }[],
  attached: { id: string }[],
  now: number,
): Promise<void> {
  const fileIds = attached.map(({ id }) => id);
  await lock(FILES_LOCK);
  const files = await db.selectFrom('files').select('expires_at').where('id', 'in', fileIds).execute();
  const kept = files.filter(({ expires_at }) => expires_at === null || expires_at > now);
  if (kept.length < new Set(fileIds).size) throw new Refusal('not_found', messages.fileGone);

  await db.updateTable('files').set({ expires_at: null }).where('id', 'in', fileIds).execute();
  const references = letters.flatMap(({ id: letter_id }) =>
    fileIds.map((file_id, position) => ({ letter_id, position, file_id })),
  );
  await db.insertInto('letter_files').values(references).execute();
}

/**
 * For the transaction that prunes or erases letters. Files that no other letter has can no longer be read or sent.
 * Call `deleteExpiredFiles` after the commit, to remove their bytes.
 */
export async function detachFiles(tx: Tx, letterIds: string[]): Promise<void> {
  if (letterIds.length === 0) return;
  const references = await tx.db
    .deleteFrom('letter_files')
    .where('letter_id', 'in', letterIds)
    .returning('file_id')
    .execute();
  if (references.length > 0)
    await expireUnattached(tx, [...new Set(references.map(({ file_id }) => file_id))]);
}

/** Expires at once those of the files that no letter has. */
export async function expireUnattached({ db, lock }: Tx, fileIds: string[]): Promise<void> {
  await lock(FILES_LOCK);
  const letters = db.selectFrom('letter_files').select('letter_id');
  await db
    .updateTable('files')
    .set({ expires_at: 0 })
    .where('id', 'in', fileIds)
    .where((eb) => eb.not(eb.exists(letters.where('file_id', '=', eb.ref('files.id')))))
    .execute();
}
