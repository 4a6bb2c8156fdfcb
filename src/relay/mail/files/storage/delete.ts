// Deletes the files that no letter has: uploads that were never sent, and the files of pruned or refused letters.

import { setImmediate } from 'node:timers/promises';
import type { Chore } from '../../../../platform/chores/chore.ts';
import { MINUTE } from '../../../../platform/clock.ts';
import type { Context } from '../../../../platform/context.ts';
import type { Store } from '../../../../platform/store/store.ts';
import { PIECES_PER_TRANSACTION } from './pieces.ts';
import { FILES_LOCK } from './references.ts';

export function expireFilesChore(context: Context): Chore {
  return {
    name: 'expire files',
    pauseMs: 5 * MINUTE,
    run: (stopping) => deleteExpiredFiles(context, stopping),
  };
}

/** Takes no lock while nothing is due. */
export async function deleteExpiredFiles({ store, clock }: Context, stopping?: AbortSignal): Promise<void> {
  const now = clock.now();
  const expired = await store.db.selectFrom('files').select('id').where('expires_at', '<=', now).execute();
  for (const { id } of expired) if (!stopping?.aborted) await deleteFile(store, id, now);
}

/** Deletes the file unless a letter has it, or it expires after `expiredBy`. Its row goes last, so a crash leaves no stray piece. */
export async function deleteFile(
  store: Store,
  id: string,
  expiredBy = Number.MAX_SAFE_INTEGER,
): Promise<void> {
  for (let isDone = false; !isDone; await setImmediate()) {
    isDone = await store.write(async ({ db, lock }) => {
      await lock(FILES_LOCK);
      const { numUpdatedRows } = await db
        .updateTable('files')
        .set({ expires_at: 0 })
        .where('id', '=', id)
        .where('expires_at', '<=', expiredBy)
        .executeTakeFirstOrThrow();
      if (!numUpdatedRows) return true;

      const some = db.selectFrom('file_pieces').select('sha256').where('file_id', '=', id);
      const { numDeletedRows } = await db
        .deleteFrom('file_pieces')
        .where('file_id', '=', id)
        .where('sha256', 'in', some.limit(PIECES_PER_TRANSACTION))
        .executeTakeFirstOrThrow();
      if (numDeletedRows >= PIECES_PER_TRANSACTION) return false;

      await db.deleteFrom('uploads').where('file_id', '=', id).execute();
      await db.deleteFrom('files').where('id', '=', id).execute();
      return true;
    });
  }
}
