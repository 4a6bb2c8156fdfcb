// Links between tasks: a task waits for its dependencies, and a parent waits for its subtasks.

import { Refusal } from '../../../platform/errors.ts';
import type { Message } from '../../../platform/messages.ts';
import { messages } from '../messages.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { isFinished, isHandedIn, markBegun, type Task } from '../task.ts';

export async function linkTask(board: BoardTransaction, task: Task): Promise<void> {
  for (const id of task.depends_on ?? []) {
    const { status } = await board.task(id, 'An item of depends_on');
    if (status === 'dropped')
      throw invalidLink(
        `depends_on names ${id}, which was dropped and will never be done`,
        messages.droppedDependency(id),
      );
    if (status !== 'done') task.blocked_by.push(id);
  }
  const links = task.blocked_by.map((awaited) => ({ awaited, waiter: task.id }));

  if (task.parent) {
    const parent = await board.task(task.parent, 'parent');
    if (isFinished(parent))
      throw invalidLink(`parent names a task that is ${parent.status}`, messages.closedParent);
    if (isHandedIn(parent))
      throw invalidLink(
        `parent names a task that has been handed in, and is ${parent.status}`,
        messages.closedParent,
      );
    const cyclic = await findWaiter(board, parent.id, task.blocked_by);
    if (cyclic)
      throw invalidLink(
        `This would make a cycle: depends_on names ${cyclic}, which would wait for the new task through its parent`,
        messages.cycle(cyclic),
      );
    markBegun(parent, board.now);
    parent.open_subtasks++;
    parent.subtask_authors = [...new Set(parent.subtask_authors).add(task.created_by)];
    links.push({ awaited: task.id, waiter: parent.id });
  }
  if (links.length > 0) await board.db.insertInto('task_links').values(links).execute();
}

function invalidLink(fact: string, forOwner: Message): Refusal {
  return new Refusal('invalid_argument', `${fact}. Nothing was created.`).withOwnerMessage(forOwner);
}

/** Returns an id from `among` that is `id` itself, or that waits for `id` directly or indirectly. */
async function findWaiter(
  { db }: BoardTransaction,
  id: string,
  among: string[],
): Promise<string | undefined> {
  if (among.length === 0) return undefined;
  const found = await db
    .withRecursive('waiting(id)', (db) =>
      db
        .selectFrom('tasks')
        .select('id')
        .where('id', '=', id)
        .union(
          db.selectFrom('task_links').innerJoin('waiting', 'waiting.id', 'awaited').select('waiter as id'),
        ),
    )
    .selectFrom('waiting')
    .select('id')
    .where('id', 'in', among)
    .limit(1)
    .executeTakeFirst();
  return found?.id;
}

export function requireNoOpenSubtasks({ status, open_subtasks }: Task): void {
  if (open_subtasks === 0) return;
  throw new Refusal(
    'invalid_argument',
    `The task cannot be done while a subtask is open, and it has ${open_subtasks}. Nothing was changed. The authors of its subtasks are woken when the last is done or dropped.`,
    { status, open_subtasks },
  ).withOwnerMessage(messages.openSubtasks(open_subtasks));
}
