// What a resolved decision does to the task of the one that it replaces.

import type { PostOffice } from '../../relay/mail/post-office.ts';
import type { Decision } from '../../seal/decision.ts';
import { change } from '../board/board.ts';
import { supersede } from '../board/superseded.ts';
import { examine } from './records.ts';

/** An abandoned proposal replaced nothing, so one that supersedes it takes over what it was to replace. */
export async function supersededTaskId(
  office: PostOffice,
  { supersedes }: Decision,
): Promise<string | undefined> {
  const earlier = supersedes === undefined ? undefined : await decisionWith(office, supersedes);
  return earlier?.status === 'abandoned' ? supersededTaskId(office, earlier) : earlier?.task_id;
}

/** Closing does this at once. But a database of release 0.2.0 holds tasks that were left unmarked. */
export async function markSupersededTask(office: PostOffice, successorId: string): Promise<void> {
  const successor = await decisionWith(office, successorId);
  const taskId = successor?.status === 'resolved' && (await supersededTaskId(office, successor));
  if (taskId) await change(office, (turn) => supersede(turn, taskId, successorId));
}

async function decisionWith(office: PostOffice, id: string): Promise<Decision | undefined> {
  const row = await office.store.db
    .selectFrom('decisions')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  return row && (await examine(office, row))?.decision;
}
