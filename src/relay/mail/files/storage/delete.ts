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

/** Deletes those of the files that no letter has taken. Never fails: if the database is down, they expire instead. */
export async function discardUnsent({ store, log }: Context, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  try {
    const unsent = await store.db
      .selectFrom('files')
      .select('id')
      .where('id', 'in', ids)
      .where('expires_at', 'is not', null)
      .execute();
    for (const { id } of unsent) await deleteFile(store, id, Number.MAX_SAFE_INTEGER);
  } catch (err) {
    log.error({ err }, 'an unsent file could not be deleted, and is left to expire');
  }
}

/** Keeps a file that a letter has, or that expires after `expiredBy`. Its row goes last, so a crash leaves no stray piece. */
async function deleteFile(store: Store, id: string, expiredBy: number): Promise<void> {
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
