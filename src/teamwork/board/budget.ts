// What a task may still cost, and the end of a run that costs more.

import { RELAY } from '../../relay/agents/names.ts';
import { inDollars, inMicros } from './cost.ts';
import { endRun, toReview } from './moves.ts';
import type { Reading } from './reading.ts';
import type { Run, Task } from './task.ts';
import type { Turn } from './turn.ts';

/** The lower of the owner's and the author's. */
export function taskBudgetOf({ rules }: Reading, { budget_usd }: Task): number | undefined {
  const budgets = [rules.task_budget_usd, budget_usd].filter((usd) => usd !== undefined);
  return budgets.length > 0 ? inMicros(Math.min(...budgets)) : undefined;
}

/** What the task's ended runs have left of it. */
export function budgetLeft(reading: Reading, task: Task): number | undefined {
  const budget = taskBudgetOf(reading, task);
  return budget === undefined ? undefined : budget - task.spent;
}

/** `micros` is what the run has cost so far. */
export function stopIfOverBudget(turn: Turn, task: Task, run: Run, micros: number): void {
  const left = budgetLeft(turn, task);
  if (left === undefined || micros <= left) return;
  const reason = `The run was stopped at $${inDollars(micros)}, with $${inDollars(left)} left of its task's budget.`;
  run.failure = { reason };
  task.last_failure = { reason, at: turn.now };
  turn.record(task, 'stopped_over_budget', RELAY, { run_id: run.id });
  endRun(turn, task, 'over_budget');
  toReview(turn, task, 'over_budget');
}
