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

/** The lower of the owner's budget for any task and the author's for this one. */
export function taskBudget({ settings }: BoardReader, { budget_usd }: Task): number | undefined {
  const budgets = [settings.task_budget_usd, budget_usd].filter((usd) => usd !== undefined);
  return budgets.length > 0 ? usdToMicros(Math.min(...budgets)) : undefined;
}

/** What the task's ended runs have left of it. */
export function taskBudgetLeft(board: BoardReader, task: Task): number | undefined {
  const budget = taskBudget(board, task);
  return budget === undefined ? undefined : budget - task.spent;
}
