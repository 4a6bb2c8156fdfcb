// `get_my_work` and `get_board_state`: one agent's tasks, and a summary of the whole board.

import { DAY } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import { countByStatus } from '../gauges.ts';
import type { BoardResult, WorkResult } from '../results.ts';
import { bypassesOwnerQueue, measureOwnerQueue } from '../rules/owner-queue.ts';
import { ANYONE } from '../store/index-columns.ts';
import { readBoard } from '../store/read-write.ts';
import type { BoardReader } from '../store/reader.ts';
import { IS_UNFINISHED } from '../tables.ts';
import type { Task } from '../task.ts';
import { BOARD_NOTICE, taskGuidance, taskSummary } from './task.ts';
import { loadWaits } from './waits.ts';

const MAX_LISTED = 20;
/** A lead's week of tasks. */
const MAX_DELEGATED = 50;
const SOON_MS = DAY;

export function handleGetMyWork(
  relay: Relay,
  _: unknown,
  { caller: { agent } }: ToolCall,
): Promise<WorkResult> {
  return readBoard(relay, (board) => loadWork(board, agent));
}

export function handleGetBoardState(relay: Relay): Promise<BoardResult> {
  return readBoard(relay, loadState);
}

async function loadWork(board: BoardReader, agent: string): Promise<WorkResult> {
  const { now } = board;
  const taskQuery = board.taskQuery.limit(MAX_LISTED);
  const summaries = (tasks: Task[]) => tasks.map((task) => taskSummary(task, now));
  const loadWithGuidance = async (column: 'holder' | 'called_back') => {
    const tasks = await board.tasks(taskQuery.where(column, '=', agent).orderBy('number'));
    return tasks.map((task) => ({ ...taskSummary(task, now), ...taskGuidance(task) }));
  };
  const readyFor = (whom: string) =>
    board.tasks(taskQuery.where('ready_for', '=', whom).orderBy('rank').orderBy('number'));
  // Two queries, so that each reads its index in order. The agent's own tasks come first.
  const due = async (after: number, until: number) => {
    const within = taskQuery.where('due_at', '>', after).where('due_at', '<=', until).orderBy('due_at');
    const own = await board.tasks(within.where('due_for', '=', agent));
    return [...own, ...(await board.tasks(within.where('due_for', '=', ANYONE)))].slice(0, MAX_LISTED);
  };

  const attention = await measureOwnerQueue(board);
  const [assigned, available] = [await readyFor(agent), await readyFor(ANYONE)];
  return {
    holding: await loadWithGuidance('holder'),
    called_back: await loadWithGuidance('called_back'),
    waiting_on_owner: summaries(
      await board.tasks(selectWaitingOnOwner(board).where('waiting_agent', '=', agent).limit(MAX_LISTED)),
    ),
    delegated: await loadDelegated(board, agent),
    assigned: summaries(assigned),
    available: summaries(available),
    overdue: summaries(await due(Number.MIN_SAFE_INTEGER, now)),
    due_soon: summaries(await due(now, now + SOON_MS)),
    can_start: !attention.full || [...assigned, ...available].some(bypassesOwnerQueue),
    attention,
    notice: BOARD_NOTICE,
  };
}

async function loadDelegated(board: BoardReader, agent: string): Promise<WorkResult['delegated']> {
  const unfinished = board.taskQuery.where('created_by', '=', agent).where(IS_UNFINISHED);
  const tasks = await board.tasks(unfinished.orderBy('number').limit(MAX_DELEGATED));
  if (tasks.length === 0) return [];
  const waitOf = await loadWaits(board);
  return tasks.map((task) => {
    const wait = waitOf(task);
    return { ...taskSummary(task, board.now), wait_reason: wait?.reason, why: wait?.message.en };
  });
}

async function loadState(board: BoardReader): Promise<BoardResult> {
  const doing = await board.tasks(selectByStatus(board, 'doing').limit(MAX_LISTED));
  const waiting = await board.tasks(selectWaitingOnOwner(board).limit(MAX_LISTED));
  return {
    counts: await countByStatus(board.db),
    attention: await measureOwnerQueue(board),
    doing: doing.map((task) => taskSummary(task, board.now)),
    waiting_on_owner: waiting.map((task) => taskSummary(task, board.now)),
    notice: BOARD_NOTICE,
  };
}

/** Oldest first. */
export function selectWaitingOnOwner({ taskQuery }: BoardReader) {
  return taskQuery.where('waiting_since', 'is not', null).orderBy('waiting_since');
}

/** Newest first. */
export function selectByStatus({ taskQuery }: BoardReader, status: Task['status']) {
  return taskQuery.where('status', '=', status).orderBy('number', 'desc');
}
