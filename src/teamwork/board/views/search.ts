// One page of tasks, newest first. Text has no index, so a search scans the tasks, and returns a cursor after
// MAX_SCANNED of them.

import { setImmediate } from 'node:timers/promises';
import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import { SearchQuery } from '../../../platform/search/query.ts';
import { decodeCursor, encodeCursor } from '../../../relay/access/cursors.ts';
import { normalizeName } from '../../../relay/access/names.ts';
import type { SearchResult } from '../results.ts';
import { readBoard } from '../store/read-write.ts';
import type { BoardReader } from '../store/reader.ts';
import type { Task } from '../task.ts';
import type { searchTasks } from '../tools.ts';
import { BOARD_NOTICE, taskSummary } from './task.ts';

type Arguments = z.output<typeof searchTasks.input>;

/** The most selective first. The first that is given chooses the index, and the rest are tested in memory. */
const FILTERS = ['parent', 'status', 'assignee', 'created_by'] as const;
const BATCH = 20;
const MAX_SCANNED = 2000;

export function handleSearchTasks(relay: Relay, args: Arguments): Promise<SearchResult> {
  return readBoard(relay, (board) => findPage(board, args));
}

export function matchesText({ title, description = '' }: Task, query: SearchQuery): boolean {
  return query.matches([title, description]);
}

async function findPage(board: BoardReader, { cursor, limit, ...given }: Arguments): Promise<SearchResult> {
  const { identity } = board.relay;
  const { assignee, created_by } = given;
  const filters = {
    ...given,
    assignee: assignee && normalizeName(assignee),
    created_by: created_by && normalizeName(created_by),
  };
  const selection = decodeCursor<typeof filters & { before?: number }>(
    identity,
    'the board',
    filters,
    cursor,
  );

  const query = new SearchQuery(selection.query ?? '');
  const matches = (task: Task) =>
    FILTERS.every((name) => [undefined, task[name]].includes(selection[name])) && matchesText(task, query);
  const indexed = FILTERS.find((name) => selection[name] !== undefined);
  const all = board.taskQuery.orderBy('number', 'desc').limit(BATCH);
  const rows = indexed ? all.where(indexed, '=', selection[indexed]?.replaceAll('\0', '') ?? '') : all;

  const found: Task[] = [];
  let { before = Number.MAX_SAFE_INTEGER } = selection;
  const page = (more: boolean) => ({
    tasks: found.map((task) => taskSummary(task, board.now)),
    next_cursor: more ? encodeCursor(identity, 'the board', { ...selection, before }) : undefined,
    notice: BOARD_NOTICE,
  });
  for (let searched = 0; searched < MAX_SCANNED; searched += BATCH) {
    const batch = await rows.where('number', '<', before).execute();
    for (const row of batch) {
      const task = board.parseTask(row);
      if (task && matches(task)) {
        if (found.length === limit) return page(true);
        found.push(task);
      }
      before = row.number;
    }
    if (batch.length < BATCH) return page(false);
    await setImmediate();
  }
  return page(true);
}
