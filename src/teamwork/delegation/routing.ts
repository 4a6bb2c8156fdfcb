// Which worker a task goes to: one whose model is the cheapest of those that are fit for it and online.
// A worker that is busy is still online, so a task waits for a cheap model rather than go to an expensive one.

import type { Settings } from '../../platform/config/settings.ts';
import { microsToUsd, taskBudget } from '../board/rules/budget.ts';
import { awaitsWorker } from '../board/store/index-columns.ts';
import type { BoardReader } from '../board/store/reader.ts';
import { authorsOf, type Invocation, reservedFor, type Task } from '../board/task.ts';
import { estimateCost, findModel, hasPrices, isPriced } from './prices.ts';
import type { Worker } from './registered-workers.ts';

export type TaskRoute = Pick<Invocation, 'reason' | 'cost'>;

export function workerFitsTask(settings: Settings, worker: Worker, task: Task): boolean {
  const { required_labels = [], kind } = task;
  const fitFor = findModel(settings, worker.model)?.fit_for;
  return (
    awaitsWorker(task) &&
    authorsOf(task).every((author) => worker.accept_from.includes(author)) &&
    (reservedFor(task) ?? worker.agent) === worker.agent &&
    required_labels.every((label) => worker.labels.includes(label)) &&
    (kind === undefined || fitFor === undefined || fitFor.includes(kind))
  );
}

/** Why the task goes to this worker, and the cost to reserve. Undefined if this worker should not take it. */
export function routeTask(
  board: BoardReader,
  task: Task,
  worker: Worker,
  online: Worker[],
): TaskRoute | undefined {
  const { settings } = board.relay;
  if (!hasPrices(settings))
    return { reason: 'No prices are set, so any fitting worker takes it.', cost: { state: 'unknown' } };

  const estimates = new Map<string | undefined, number>();
  for (const candidate of [worker, ...online].filter((each) => workerFitsTask(settings, each, task))) {
    const model = findModel(settings, candidate.model);
    if (isPriced(model)) estimates.set(candidate.model, estimateCost(model, task));
  }
  if (estimates.size === 0) {
    if (needsPrice(board, task)) return undefined;
    return { reason: 'No priced model that is fit for it is online.', cost: { state: 'unknown' } };
  }

  const micros = Math.min(...estimates.values());
  if (estimates.get(worker.model) !== micros) return undefined;
  const prices = [...estimates]
    .sort(([, a], [, b]) => a - b)
    .map(([model, each]) => `${model} $${microsToUsd(each)}`);
  return {
    reason: `The cheapest fit model online, fixed cost included: ${prices.slice(0, 5).join(', ')}.`,
    cost: { state: 'reserved', micros },
  };
}

/** `start_task` does not say which model will run, so the cost of the agent's most expensive one is reserved. */
export function routeForStartTask(
  board: BoardReader,
  task: Task,
  workers: Worker[],
): (TaskRoute & Pick<Invocation, 'model'>) | undefined {
  const estimates = workers.flatMap(({ model: name }) => {
    const model = findModel(board.relay.settings, name);
    return isPriced(model) ? { model: name, micros: estimateCost(model, task) } : [];
  });
  const [highest] = estimates.sort((a, b) => b.micros - a.micros);
  const reason = "A worker's key took it with start_task.";
  if (highest) return { model: highest.model, reason, cost: { state: 'reserved', micros: highest.micros } };
  return needsPrice(board, task) ? undefined : { reason, cost: { state: 'unknown' } };
}

/** True if prices are set and a budget applies. A run of unknown cost then cannot be shown to fit the budget. */
function needsPrice(board: BoardReader, task: Task): boolean {
  const budget = taskBudget(board, task) ?? board.settings.daily_budget_usd;
  return budget !== undefined && hasPrices(board.relay.settings);
}
