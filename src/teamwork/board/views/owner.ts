// What the owner's commands show: tasks in full, with the decisions that the table of transitions allows.

import type { Relay } from '../../../platform/context.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import type { OwnerQueueState, RecordResult } from '../results.ts';
import { measureOwnerQueue } from '../rules/owner-queue.ts';
import { readBoard } from '../store/read-write.ts';
import type { BoardReader } from '../store/reader.ts';
import { listTamperedIds } from '../store/tampered.ts';
import type { Task } from '../task.ts';
import { canTransition, type OwnerEvent } from '../transitions.ts';
import { selectWaitingOnOwner } from './overview.ts';
import { loadTaskRecord } from './record.ts';

export interface OwnerTask {
  record: RecordResult;
  allows(event: OwnerEvent): boolean;
}

export interface OwnerInbox {
  attention: OwnerQueueState;
  tasks: OwnerTask[];
  /** The ids of tasks that were changed in the database, and can only be dropped. */
  tampered: string[];
}

const MAX_SHOWN = 50;

export function readOwnerInbox(relay: Relay): Promise<OwnerInbox> {
  return readBoard(relay, async (board) => {
    const waiting = await board.tasks(selectWaitingOnOwner(board).limit(MAX_SHOWN));
    const tasks = await Promise.all(waiting.map((task) => loadOwnerTask(board, task)));
    return { attention: await measureOwnerQueue(board), tasks, tampered: await listTamperedIds(board) };
  });
}

export function readOwnerTask(relay: Relay, id: string): Promise<OwnerTask> {
  return readBoard(relay, async (board) => loadOwnerTask(board, await board.task(id)));
}

async function loadOwnerTask(board: BoardReader, task: Task): Promise<OwnerTask> {
  return {
    record: await loadTaskRecord(board, task, OPERATOR),
    allows: (event) => canTransition(task, event),
  };
}
