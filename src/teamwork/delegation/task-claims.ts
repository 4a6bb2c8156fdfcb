// `claim_task`, which is like `start_task` except that the relay chooses the task. One transaction records the
// invocation, reserves its cost and counts the attempt, before the worker starts its command.

import type { z } from 'zod';
import { DAY, SECOND, secondsToWait } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller, ToolCall } from '../../platform/tools/tool.ts';
import { beginRun, claimIdempotencyHash, toStartResult } from '../board/actions/start.ts';
import type { StartResult } from '../board/results.ts';
import { bypassesOwnerQueue, measureOwnerQueue } from '../board/rules/owner-queue.ts';
import { loadChecker } from '../board/rules/verification.ts';
import { readBoard, writeBoard } from '../board/store/read-write.ts';
import type { BoardReader } from '../board/store/reader.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';
import { type Invocation, liveRun, type Task } from '../board/task.ts';
import { sendToReview } from '../board/transitions.ts';
import { alertDayBudgetSpent, dayBudgetLeft, exceededBudget } from './budgets.ts';
import { hasPrices } from './prices.ts';
import { queuedTasks } from './queues.ts';
import {
  markWorkerSeen,
  onlineWorkers,
  requireWorker,
  type Worker,
  workersOfAgent,
} from './registered-workers.ts';
import { routeForStartTask, routeTask, type TaskRoute, workerFitsTask } from './routing.ts';
import { type claimTask, REPORT_SECONDS } from './tools.ts';

interface Offer {
  task: Task;
  route: TaskRoute;
  /** The budget that its cost would exceed. */
  over?: 'task' | 'day';
}

/**
 * How many tasks of each queue are considered, since the first may be routed to a cheaper model or exceed today's
 * budget.
 */
const LOOK_AHEAD = 50;

export async function handleClaimTask(
  relay: Relay,
  { worker_id, wait_seconds = 0, idempotency_key }: z.output<typeof claimTask.input>,
  call: ToolCall,
): Promise<{ claim?: StartResult }> {
  const { caller } = call;
  // An agent's workers choose their idempotency keys independently, and one must never be given another's lease.
  const idempotency = claimIdempotencyHash(
    relay,
    caller.agent,
    idempotency_key && `${worker_id} ${idempotency_key}`,
  );
  const claimed = await relay.boardWatcher.until(call, wait_seconds, {
    attempt: () => writeBoard(relay, (board) => claimNextTask(board, worker_id, caller, idempotency)),
    isWorthTrying: () =>
      readBoard(relay, async (board) => {
        const offers = await offersTo(board, await requireWorker(board, worker_id, caller));
        return offers.some(({ over }) => over !== 'day');
      }),
  });
  return { claim: claimed };
}

async function claimNextTask(
  board: BoardTransaction,
  id: string,
  caller: Caller,
  idempotency?: string,
): Promise<StartResult | undefined> {
  const worker = await requireWorker(board, id, caller);
  const [last] =
    idempotency && worker.task_id ? await board.tasks(board.taskQuery.where('id', '=', worker.task_id)) : [];
  const holding = last && liveRun(last);
  if (last && holding && holding.idempotency === idempotency) return toStartResult(board, last, holding);

  const offers = await offersTo(board, worker);
  const [first] = offers.filter(({ over }) => over !== 'day');
  if (offers.some(({ over }) => over === 'day')) alertDayBudgetSpent(board);
  await markWorkerSeen(board, id, first?.task.id);
  if (!first) return undefined;
  if (first.over) {
    sendToReview(board, first.task, 'over_budget');
    await board.save();
    return claimNextTask(board, id, caller, idempotency);
  }

  const { task, route } = first;
  const { vendor } = await loadChecker(board, worker.agent);
  const run = beginRun(board, task, {
    agent: worker.agent,
    idempotency,
    accept_from: worker.accept_from,
    invocation: { worker: id, vendor, model: worker.model, ...route },
  });
  run.contact_every = Math.min(run.contact_every, REPORT_SECONDS * SECOND);
  return toStartResult(board, task, run);
}

async function offersTo(board: BoardReader, worker: Worker): Promise<Offer[]> {
  const { relay } = board;
  const { full } = await measureOwnerQueue(board);
  const isPriced = hasPrices(relay.settings);
  const mayTake = (task: Task) =>
    workerFitsTask(relay.settings, worker, task) && (!full || bypassesOwnerQueue(task));
  const tasks = await queuedTasks(board, mayTake, isPriced ? LOOK_AHEAD : 1);
  if (tasks.length === 0) return [];

  const online = isPriced ? await onlineWorkers(board) : [];
  const leftToday = await dayBudgetLeft(board);
  return tasks.flatMap((task) => {
    const route = routeTask(board, task, worker, online);
    return route ? { task, route, over: exceededBudget(board, task, leftToday, route.cost.micros) } : [];
  });
}

/** Enforces the budgets when a worker's key chooses its own task with `start_task`. */
export async function reserveWorkerRun(
  board: BoardTransaction,
  task: Task,
  agent: string,
): Promise<Invocation | Refusal> {
  const route = routeForStartTask(board, task, await workersOfAgent(board, agent));
  if (!route) {
    const message =
      "A budget covers this task, and a worker's key needs a price to be held to it. Call register_worker with a model that has one.";
    return new Refusal('forbidden', message, { status: task.status });
  }
  const exceeded = exceededBudget(board, task, await dayBudgetLeft(board), route.cost.micros);
  if (!exceeded) return { vendor: (await loadChecker(board, agent)).vendor, ...route };
  if (exceeded === 'task') {
    sendToReview(board, task, 'over_budget');
    const message =
      "Another run would pass this task's budget, so it has gone to your owner. Do not work on it.";
    return new Refusal('invalid_argument', message, { status: task.status });
  }
  alertDayBudgetSpent(board);
  return new Refusal('quota_exceeded', "This task would pass today's budget. Try again after midnight UTC.", {
    status: task.status,
    retry_after_seconds: secondsToWait(DAY - (board.now % DAY)),
  });
}
