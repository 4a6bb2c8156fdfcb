// A worker's claim. It is `start_task`'s, with the relay choosing the task. In the same transaction the
// invocation is recorded, its cost reserved and the attempt counted, so all that precedes the process.

import type { z } from 'zod';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Caller, ToolCall } from '../../platform/tools/tool.ts';
import { attentionOf, bypassesQueue } from '../board/attention.ts';
import { change, look } from '../board/board.ts';
import { budgetPassed, dayBudgetLeft, warnOfSpentDay } from '../board/budget.ts';
import { hasPrices } from '../board/cost.ts';
import { checkerNamed } from '../board/gate.ts';
import { toReview } from '../board/moves.ts';
import type { Reading } from '../board/reading.ts';
import type { StartResult } from '../board/results.ts';
import { type Route, routeOf, suits } from '../board/routing.ts';
import { begin, claimMark, startOf } from '../board/start.ts';
import { liveRun, type Task } from '../board/task.ts';
import type { Turn } from '../board/turn.ts';
import { heardFrom, onlineWorkers, type Worker, workerOf } from '../board/workers.ts';
import { onOffer } from './queues.ts';
import { type claimTask, REPORT_SECONDS } from './worker-tools.ts';

interface Offer {
  task: Task;
  route: Route;
  /** The budget that its cost would pass. */
  over?: 'task' | 'day';
}

/** How far a worker looks past tasks that are for a cheaper model, or too dear for today. */
const LOOK_AHEAD = 50;

export async function claim(
  relay: Relay,
  { worker_id, wait_seconds = 0, idempotency_key }: z.output<typeof claimTask.input>,
  caller: Caller,
  call: ToolCall,
): Promise<{ claim?: StartResult }> {
  // An agent's workers choose their keys apart, and one must never be given another's lease.
  const idempotency = claimMark(relay, caller.agent, idempotency_key && `${worker_id} ${idempotency_key}`);
  const claimed = await relay.boardWatch.until(call, wait_seconds, {
    attempt: () => change(relay, (turn) => take(turn, worker_id, caller, idempotency)),
    isWorthTrying: () =>
      look(relay, async (reading) => {
        const offers = await offersTo(reading, await workerOf(reading, worker_id, caller));
        return offers.some(({ over }) => over !== 'day');
      }),
  });
  return { claim: claimed };
}

async function take(
  turn: Turn,
  id: string,
  caller: Caller,
  idempotency?: string,
): Promise<StartResult | undefined> {
  const worker = await workerOf(turn, id, caller);
  const [last] =
    idempotency && worker.task_id ? await turn.tasks(turn.rows.where('id', '=', worker.task_id)) : [];
  const holding = last && liveRun(last);
  if (last && holding && holding.idempotency === idempotency) return startOf(turn, last, holding);

  const offers = await offersTo(turn, worker);
  const [first] = offers.filter(({ over }) => over !== 'day');
  if (offers.some(({ over }) => over === 'day')) warnOfSpentDay(turn);
  await heardFrom(turn, id, first?.task.id);
  if (!first) return undefined;
  if (first.over) {
    toReview(turn, first.task, 'over_budget');
    await turn.save();
    return take(turn, id, caller, idempotency);
  }

  const { task, route } = first;
  const { vendor } = await checkerNamed(turn, worker.agent);
  const run = begin(turn, task, {
    agent: worker.agent,
    idempotency,
    invocation: { worker: id, vendor, model: worker.model, ...route },
  });
  run.contact_every = Math.min(run.contact_every, REPORT_SECONDS * SECOND);
  return startOf(turn, task, run);
}

async function offersTo(reading: Reading, worker: Worker): Promise<Offer[]> {
  const { office } = reading;
  const { full } = await attentionOf(reading);
  const isPriced = hasPrices(office.settings);
  const mayTake = (task: Task) => suits(office.settings, worker, task) && (!full || bypassesQueue(task));
  const tasks = await onOffer(reading, mayTake, isPriced ? LOOK_AHEAD : 1);
  if (tasks.length === 0) return [];

  const online = isPriced ? await onlineWorkers(reading) : [];
  const leftToday = await dayBudgetLeft(reading);
  return tasks.flatMap((task) => {
    const route = routeOf(reading, task, worker, online);
    return route ? { task, route, over: budgetPassed(reading, task, leftToday, route.cost.micros) } : [];
  });
}
