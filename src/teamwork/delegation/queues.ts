// Finds the tasks that a worker or a checker could claim. Only the first task of an unsuitable queue is read, so the
// time taken grows with the number of queues and not with their length.

import { taskColumns } from '../board/store/index-columns.ts';
import type { BoardReader } from '../board/store/reader.ts';
import type { Task } from '../board/task.ts';

/** The first `depth` tasks of each queue whose tasks pass `suits`, by priority and then oldest first. */
export async function queuedTasks(
  board: BoardReader,
  suits: (task: Task) => boolean,
  depth = 1,
): Promise<Task[]> {
  const offered: Task[] = [];
  for (let queue = ''; ; ) {
    const inOrder = board.taskQuery.orderBy('queue').orderBy('rank').orderBy('number');
    const head = await inOrder.where('queue', '>', queue).limit(1).executeTakeFirst();
    if (!head?.queue) break;
    queue = head.queue;
    const first = board.parseTask(head);
    if (!first || !suits(first)) continue;
    const tasks = depth > 1 ? await board.tasks(inOrder.where('queue', '=', queue).limit(depth)) : [first];
    offered.push(...tasks.filter(suits));
  }
  return offered.sort((a, b) => taskColumns(a).rank - taskColumns(b).rank || a.number - b.number);
}
