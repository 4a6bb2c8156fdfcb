// A task whose decision the team has since replaced.

import { RELAY } from '../../relay/access/names.ts';
import { drop } from './links.ts';
import { toReview } from './moves.ts';
import { isFinished, isUnclaimed, lacksPlan, type Task } from './task.ts';
import type { Turn } from './turn.ts';

/** It can get no approval from here on, so without one it is dropped. What the owner has approved, only the owner ends. */
export async function supersede(turn: Turn, id: string, decisionId: string): Promise<void> {
  const [task] = await turn.tasks(turn.rows.where('id', '=', id));
  if (!task || task.superseded_by) return;
  task.superseded_by = decisionId;
  task.revision++;
  turn.record(task, 'superseded', RELAY, { note: decisionId });
  if (isFinished(task)) return;
  task.step = undefined;
  if (lacksPlan(task)) await drop(turn, task);
  else if (task.status === 'doing' || isUnclaimed(task)) toReview(turn, task, 'superseded');
}

export function supersededMessage({ decision_id, superseded_by }: Task): string {
  return `The task came from ${decision_id}, which ${superseded_by} has superseded, so no plan of it can be approved.`;
}
