// A task's own budget. Money is counted in whole millionths of a dollar (micros), so that sums are exact.

import type { BoardReader } from '../store/reader.ts';
import type { Task } from '../task.ts';

const MILLION = 1_000_000;

export function usdToMicros(usd: number): number {
  return Math.round(usd * MILLION);
}

export function microsToUsd(micros: number | null | undefined): number | undefined {
  return typeof micros === 'number' ? micros / MILLION : undefined;
}

/** The lower of the setting `task_budget_usd` and the task's own `budget_usd`. */
export function taskBudget({ settings }: BoardReader, { budget_usd }: Task): number | undefined {
  const budgets = [settings.task_budget_usd, budget_usd].filter((usd) => usd !== undefined);
  return budgets.length > 0 ? usdToMicros(Math.min(...budgets)) : undefined;
}

/** The task's budget minus the cost of its ended runs. */
export function taskBudgetLeft(board: BoardReader, task: Task): number | undefined {
  const budget = taskBudget(board, task);
  return budget === undefined ? undefined : budget - task.spent;
}
