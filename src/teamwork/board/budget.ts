// What a task and a day may still cost, and the end of a run that costs more.

import { utcDate } from '../../platform/clock.ts';
import { RELAY } from '../../relay/access/names.ts';
import { inDollars, inMicros } from './cost.ts';
import { endRun, toReview } from './moves.ts';
import type { Reading } from './reading.ts';
import { spentOnDayOf } from './spending.ts';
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

export async function dayBudgetLeft(reading: Reading, instant = reading.now): Promise<number> {
  const { daily_budget_usd } = reading.rules;
  if (daily_budget_usd === undefined) return Number.POSITIVE_INFINITY;
  return inMicros(daily_budget_usd) - (await spentOnDayOf(reading, instant));
}

/** The budget that a new run would pass. One whose cost is unknown needs at least something to be left. */
export function budgetPassed(
  reading: Reading,
  task: Task,
  leftToday: number,
  micros = 1,
): 'task' | 'day' | undefined {
  const { daily_budget_usd = Number.POSITIVE_INFINITY } = reading.rules;
  // One that no day could pay for would wait for ever.
  if (micros > Math.min(budgetLeft(reading, task) ?? micros, inMicros(daily_budget_usd))) return 'task';
  return micros > leftToday ? 'day' : undefined;
}

export function warnOfSpentDay(turn: Turn): void {
  turn.alert({
    type: 'board.budget',
    text: `Tasks are waiting because they would pass today's budget of $${turn.rules.daily_budget_usd}. They go on at midnight UTC.\nTo see what was spent, run: waxbell task costs\nTo allow more, raise board.daily_budget_usd.`,
    data: { daily_budget_usd: turn.rules.daily_budget_usd },
    once: utcDate(turn.now),
  });
}

/** `micros` is what the run has cost so far, and `charged` what the stored totals already hold for it. */
export async function stopIfOverBudget(
  turn: Turn,
  task: Task,
  run: Run,
  micros: number,
  charged: number,
): Promise<void> {
  const passesTask = micros > (budgetLeft(turn, task) ?? micros);
  const passesDay = micros > charged && micros - charged > (await dayBudgetLeft(turn, run.started_at));
  if (!passesTask && !passesDay) return;
  const reason = `The run was stopped at $${inDollars(micros)}, which passes ${passesTask ? "its task's" : "the day's"} budget.`;
  run.failure = { reason };
  task.last_failure = { reason, at: turn.now };
  turn.record(task, 'stopped_over_budget', RELAY, { run_id: run.id });
  endRun(turn, task, 'over_budget');
  toReview(turn, task, 'over_budget');
}
