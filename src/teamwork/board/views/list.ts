// The owner's lists of tasks, in the order that matters or in one that was asked for.

import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import type { SearchQuery } from '../../../platform/search/query.ts';
import type { TaskStatus } from '../fields.ts';
import type { BoardReader } from '../store/reader.ts';
import { agentsOf, type Task } from '../task.ts';
import { matchesText } from './search.ts';

export const TASK_ORDERS = ['importance', 'due', 'priority', 'newest'] as const;
export type TaskOrder = (typeof TASK_ORDERS)[number];

export interface TaskSelection {
  status?: TaskStatus;
  parent?: string;
  agent?: string;
  query?: SearchQuery;
  sort?: TaskOrder;
  /** How many rows earlier pages have scanned. */
  from?: number;
}

export interface TaskPage {
  tasks: Task[];
  /** The `from` of the next page, if there may be one. */
  next?: number;
}

const BATCH = 30;
/** Text and agents have no index, so a page ends after this many rows, however few matched. */
const MAX_SCANNED = 2000;

export async function listTasks(
  board: BoardReader,
  selection: TaskSelection,
  limit: number,
): Promise<TaskPage> {
  const { status, parent, agent, query, from = 0 } = selection;
  const matches = (task: Task) =>
    task.status === (status ?? task.status) &&
    task.parent === (parent ?? task.parent) &&
    (!agent || agentsOf(task).includes(agent)) &&
    (!query || matchesText(task, query));
  const scanned = agent || query ? MAX_SCANNED : limit + 1;
  const rows = await selectInOrder(board, selection).limit(scanned).offset(from).execute();

  const tasks: Task[] = [];
  for (let start = 0; start < rows.length; start += BATCH) {
    // SQLite calls never yield to the event loop, so let waiting requests run.
    if (start > 0) await setImmediate();
    const numbers = rows.slice(start, start + BATCH).map(({ number }) => number);
    const batch = await board.tasks(board.taskQuery.where('number', 'in', numbers));
    for (const [index, number] of numbers.entries()) {
      const task = batch.find((each) => each.number === number);
      if (!task || !matches(task)) continue;
      if (tasks.length === limit) return { tasks, next: from + start + index };
      tasks.push(task);
    }
  }
  return { tasks, next: rows.length === scanned ? from + scanned : undefined };
}

/** Open tasks come before finished ones, except in `newest`. */
function selectInOrder({ db, now }: BoardReader, { status, parent, sort = 'importance' }: TaskSelection) {
  let rows = db.selectFrom('tasks').select('number');
  if (status) rows = rows.where('status', '=', status);
  if (parent) rows = rows.where('parent', '=', parent.replaceAll('\0', ''));

  const [priority, due, lastFinished] = [sql`rank`, sql`deadline nulls last`, sql`finished_at desc`];
  const overdueOrUrgent = sql`case when deadline <= ${now} or rank = 0 then 0 else 1 end`;
  const openFirst = status ? [] : [sql`case when finished_at is null then 0 else 1 end`];
  const orders = {
    importance:
      status === 'done' || status === 'dropped'
        ? [lastFinished]
        : [...openFirst, ...(status ? [] : [lastFinished]), overdueOrUrgent, priority, due],
    due: [...openFirst, due, priority],
    priority: [...openFirst, priority, due],
    newest: [],
  };
  return rows.orderBy(sql.join([...orders[sort], sql`number desc`]));
}
