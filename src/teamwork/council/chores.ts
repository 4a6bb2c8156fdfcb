// The council's background work. Every replica runs it: locks keep anything from being done twice.

import { setImmediate } from 'node:timers/promises';
import type { Chore } from '../../platform/chores/chore.ts';
import { DAY, SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { supersedeTask } from '../board/actions/supersede.ts';
import { writeBoard } from '../board/store/read-write.ts';
import { closeIfDue, supersededTaskId } from './close.ts';
import { loadDecision } from './records.ts';

/** Shorter than the shortest deadline, so that the chore learns of each deadline before it comes. */
const PAUSE_MS = 30 * SECOND;

/** `due_at` only finds the candidates. Each is closed by the deadline in its verified record. */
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
        // A decision that cannot be closed must not delay the others.
        await loadDecision(relay, id)
          .then((stored) => stored && closeIfDue(relay, stored))
          .catch((error) => failures.push(error));
        // SQLite calls never yield to the event loop, so let waiting requests run.
        await setImmediate();
      }
      if (failures.length > 0) throw failures[0];
      const soon = open.where('due_at', '>', now).where('due_at', '<', now + PAUSE_MS);
      return (await soon.limit(1).executeTakeFirst())?.due_at ?? undefined;
    },
  };
}

/** Closing a decision marks the task that it supersedes. Release 0.2.0 did not, so its databases hold unmarked tasks. */
export function supersededTasksChore(relay: Relay): Chore {
  return {
    name: 'mark superseded tasks',
    pauseMs: DAY,
    async run() {
      const successors = relay.store.db
        .selectFrom('decisions')
        .select('id')
        .where('supersedes', 'is not', null);
      for (const { id } of await successors.execute()) {
        const { decision } = (await loadDecision(relay, id)) ?? {};
        const taskId = decision?.status === 'resolved' && (await supersededTaskId(relay, decision));
        if (taskId) await writeBoard(relay, (board) => supersedeTask(board, taskId, id));
      }
    },
  };
}
