// The owner lists and stops schedules.

import { iso } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import { messages } from '../messages.ts';
import type { TaskSummary } from '../results.ts';
import { dropTask } from '../rules/finish.ts';
import { readBoard, writeBoard } from '../store/read-write.ts';
import { isFinished } from '../task.ts';
import { taskSummary } from '../views/task.ts';
import { isNewestOccurrence, stopSchedule } from './schedule.ts';

/** A schedule, as its newest occurrence. */
export interface ListedSchedule extends TaskSummary {
  /** Left out while an occurrence is open. */
  next_at?: string;
}

export function listSchedules(relay: Relay): Promise<ListedSchedule[]> {
  return readBoard(relay, async (board) => {
    const tasks = await board.tasks(board.taskQuery.where('repeat_at', 'is not', null).orderBy('repeat_at'));
    return tasks.filter(isNewestOccurrence).map((task) => ({
      ...taskSummary(task, board.now),
      next_at: isFinished(task) ? iso(task.schedule?.due_at) : task.deferred && task.not_before,
    }));
  });
}

/** `id` is any of its occurrences. One whose time has not come is dropped, and one that is open stays. */
export function endSchedule(relay: Relay, id: string): Promise<TaskSummary> {
  return writeBoard(relay, async (board) => {
    const task = await board.task(id);
    if (!(await stopSchedule(board, task, OPERATOR)))
      throw new Refusal(
        'not_found',
        'That task has no schedule that runs. To list them, run: waxbell task schedules',
      ).withOwnerMessage(messages.noSchedule);
    if (task.deferred && !isFinished(task)) await dropTask(board, task, 'drop', OPERATOR);
    return taskSummary(task, board.now);
  });
}
