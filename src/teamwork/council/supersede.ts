// What a resolved decision does to the task of the one that it replaces.

import type { Relay } from '../../platform/context.ts';
import type { Decision } from '../../seal/decision.ts';
import { supersedeTask } from '../board/actions/supersede.ts';
import { writeBoard } from '../board/store/read-write.ts';
import { examine } from './records.ts';

/** An abandoned proposal replaced nothing, so one that supersedes it takes over what it was to replace. */
export async function supersededTaskId(relay: Relay, { supersedes }: Decision): Promise<string | undefined> {
  const earlier = supersedes === undefined ? undefined : await decisionWith(relay, supersedes);
  return earlier?.status === 'abandoned' ? supersededTaskId(relay, earlier) : earlier?.task_id;
}

/** Closing does this at once. But a database of release 0.2.0 holds tasks that were left unmarked. */
export async function markSupersededTask(relay: Relay, successorId: string): Promise<void> {
  const successor = await decisionWith(relay, successorId);
  const taskId = successor?.status === 'resolved' && (await supersededTaskId(relay, successor));
  if (taskId) await writeBoard(relay, (turn) => supersedeTask(turn, taskId, successorId));
}

async function decisionWith(relay: Relay, id: string): Promise<Decision | undefined> {
  const row = await relay.store.db
    .selectFrom('decisions')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  return row && (await examine(relay, row))?.decision;
}
