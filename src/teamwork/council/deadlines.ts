// Closes each decision at its deadline. Every replica does so: the decision's lock lets one of them through.

import { setImmediate } from 'node:timers/promises';
import type { Chore } from '../../platform/chores/chore.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';

/** Shorter than the shortest deadline, so that each is known of before it comes. */
const PAUSE_MS = 30 * SECOND;

export function deadlineChore(relay: Relay): Chore {
  const { store, clock } = relay;
  return {
    name: 'close decisions',
    pauseMs: PAUSE_MS,
    async run(stopping) {
      const now = clock.now();
      const open = store.db.selectFrom('decisions').select(['id', 'due_at']).orderBy('due_at');
      const failures: unknown[] = [];
      for (const { id } of await open.where('due_at', '<=', now).execute()) {
        stopping.throwIfAborted();
        // One that cannot be closed holds up no other.
        await closeById(relay, id).catch((error) => failures.push(error));
        // SQLite answers without leaving the event loop, and requests are waiting on it.
        await setImmediate();
      }
      if (failures.length > 0) throw failures[0];
      const soon = open.where('due_at', '>', now).where('due_at', '<', now + PAUSE_MS);
      return (await soon.limit(1).executeTakeFirst())?.due_at ?? undefined;
    },
  };
}

/** The deadline that counts is the record's own. */
async function closeById(relay: Relay, id: string): Promise<void> {
  const { closeIfDue, verifyRowOrAlert } = await import('./work.ts');
  const row = await relay.store.db
    .selectFrom('decisions')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  const kept = row && (await verifyRowOrAlert(relay, row));
  if (kept) await closeIfDue(relay, kept);
}
