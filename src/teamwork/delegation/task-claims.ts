// A worker's claim. It is `start_task`'s, with the relay choosing the task. In the same transaction the
// invocation is recorded, its cost reserved and the attempt counted, so all that precedes the process.

import type { z } from 'zod';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Caller, ToolCall } from '../../platform/tools/tool.ts';
import { beginRun, claimIdempotencyHash, startView } from '../board/actions/start.ts';
import type { StartResult } from '../board/results.ts';
import { bypassesQueue, measureAttention } from '../board/rules/attention.ts';
import { loadChecker } from '../board/rules/verification.ts';
import { readBoard, writeBoard } from '../board/store/read-write.ts';
import type { BoardReader } from '../board/store/reader.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';
import { liveRun, type Task } from '../board/task.ts';
import { sendToReview } from '../board/transitions.ts';
import { alertDayBudgetSpent, dayBudgetLeft, exceededBudget } from './budgets.ts';
import { hasPrices } from './prices.ts';
import { queuedTasks } from './queues.ts';
import { markWorkerSeen, onlineWorkers, requireWorker, type Worker } from './registry.ts';
import { routeTask, type TaskRoute, workerFitsTask } from './routing.ts';
import { type claimTask, REPORT_SECONDS } from './tools.ts';

interface Offer {
  task: Task;
  route: TaskRoute;
  /** The budget that its cost would pass. */
  over?: 'task' | 'day';
}

/** How far a worker looks past tasks that are for a cheaper model, or too dear for today. */
const LOOK_AHEAD = 50;

export async function handleClaimTask(
  relay: Relay,
  { worker_id, wait_seconds = 0, idempotency_key }: z.output<typeof claimTask.input>,
  caller: Caller,
  call: ToolCall,
): Promise<{ claim?: StartResult }> {
  // An agent's workers choose their keys apart, and one must never be given another's lease.
  const idempotency = claimIdempotencyHash(
    relay,
    caller.agent,
    idempotency_key && `${worker_id} ${idempotency_key}`,
  );
  const claimed = await relay.boardWatch.until(call, wait_seconds, {
    attempt: () => writeBoard(relay, (turn) => claimNextTask(turn, worker_id, caller, idempotency)),
    isWorthTrying: () =>
      readBoard(relay, async (reading) => {
        const offers = await offersTo(reading, await requireWorker(reading, worker_id, caller));
        return offers.some(({ over }) => over !== 'day');
      }),
  });
  return { claim: claimed };
}

async function claimNextTask(
  turn: BoardTransaction,
  id: string,
  caller: Caller,
  idempotency?: string,
): Promise<StartResult | undefined> {
  const worker = await requireWorker(turn, id, caller);
  const [last] =
    idempotency && worker.task_id ? await turn.tasks(turn.rows.where('id', '=', worker.task_id)) : [];
  const holding = last && liveRun(last);
  if (last && holding && holding.idempotency === idempotency) return startView(turn, last, holding);

  const offers = await offersTo(turn, worker);
  const [first] = offers.filter(({ over }) => over !== 'day');
  if (offers.some(({ over }) => over === 'day')) alertDayBudgetSpent(turn);
  await markWorkerSeen(turn, id, first?.task.id);
  if (!first) return undefined;
  if (first.over) {
    sendToReview(turn, first.task, 'over_budget');
    await turn.save();
    return claimNextTask(turn, id, caller, idempotency);
  }

  const { task, route } = first;
  const { vendor } = await loadChecker(turn, worker.agent);
  const run = beginRun(turn, task, {
    agent: worker.agent,
    idempotency,
    invocation: { worker: id, vendor, model: worker.model, ...route },
  });
  run.contact_every = Math.min(run.contact_every, REPORT_SECONDS * SECOND);
  return startView(turn, task, run);
}

async function offersTo(reading: BoardReader, worker: Worker): Promise<Offer[]> {
  const { office } = reading;
  const { full } = await measureAttention(reading);
  const isPriced = hasPrices(office.settings);
  const mayTake = (task: Task) =>
    workerFitsTask(office.settings, worker, task) && (!full || bypassesQueue(task));
  const tasks = await queuedTasks(reading, mayTake, isPriced ? LOOK_AHEAD : 1);
  if (tasks.length === 0) return [];

  const online = isPriced ? await onlineWorkers(reading) : [];
  const leftToday = await dayBudgetLeft(reading);
  return tasks.flatMap((task) => {
    const route = routeTask(reading, task, worker, online);
    return route ? { task, route, over: exceededBudget(reading, task, leftToday, route.cost.micros) } : [];
  });
}
