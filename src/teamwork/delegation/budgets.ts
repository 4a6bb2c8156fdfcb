// Enforces the task's and the day's budget on workers, and totals what they have spent.

import { sql } from 'kysely';
import { utcDate } from '../../platform/clock.ts';
import { RELAY } from '../../relay/access/names.ts';
import { microsToUsd, taskBudgetLeft, usdToMicros } from '../board/rules/budget.ts';
import type { RunCost } from '../board/run-results.ts';
import type { BoardReader } from '../board/store/reader.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';
import type { Run, Task } from '../board/task.ts';
import { endRun, sendToReview } from '../board/transitions.ts';
import { alertMessages } from './alert-messages.ts';

export async function dayBudgetLeft(board: BoardReader, instant = board.now): Promise<number> {
  const { daily_budget_usd } = board.settings;
  if (daily_budget_usd === undefined) return Number.POSITIVE_INFINITY;
  return usdToMicros(daily_budget_usd) - (await spentOnDay(board, instant));
}

/** The budget that a new run would exceed. A run of unknown cost needs at least one micro to be left. */
export function exceededBudget(
  board: BoardReader,
  task: Task,
  leftToday: number,
  micros = 1,
): 'task' | 'day' | undefined {
  const { daily_budget_usd = Number.POSITIVE_INFINITY } = board.settings;
  // A run that costs more than a whole day's budget would wait for ever, so it counts as over the task's.
  if (micros > Math.min(taskBudgetLeft(board, task) ?? micros, usdToMicros(daily_budget_usd))) return 'task';
  return micros > leftToday ? 'day' : undefined;
}

export function alertDayBudgetSpent(board: BoardTransaction): void {
  board.alert({
    type: 'board.budget',
    title: alertMessages.budgetTitle,
    text: alertMessages.budget(board.settings.daily_budget_usd),
    page: '/board/workers',
    data: { daily_budget_usd: board.settings.daily_budget_usd },
    once: utcDate(board.now),
  });
}

/** `micros` is what the run has cost so far, and `charged` what the stored totals already hold for it. */
export async function stopIfOverBudget(
  board: BoardTransaction,
  task: Task,
  run: Run,
  micros: number,
  charged: number,
): Promise<void> {
  const exceedsTask = micros > (taskBudgetLeft(board, task) ?? micros);
  const exceedsDay = micros > charged && micros - charged > (await dayBudgetLeft(board, run.started_at));
  if (!exceedsTask && !exceedsDay) return;
  const reason = `The run was stopped at $${microsToUsd(micros)}, which passes ${exceedsTask ? "its task's" : "the day's"} budget.`;
  run.failure = { reason };
  task.last_failure = { reason, at: board.now };
  board.addEvent(task, 'stopped_over_budget', RELAY, { run_id: run.id });
  endRun(board, task, 'over_budget');
  sendToReview(board, task, 'over_budget');
}

const GROUPINGS = { day: 'day', model: 'model', task: 'task_id' } as const;

/** An invocation of unknown cost is counted in `unknown`, and is not treated as costing zero. */
export interface CostTotal {
  /** The UTC date, the model or the task. Left out for invocations that named no model. */
  of?: string;
  invocations: number;
  /** The sum of the next three. Left out, like each of them, where no invocation adds to it. */
  usd?: number;
  measured_usd?: number;
  estimated_usd?: number;
  reserved_usd?: number;
  /** How many invocations are not in the sum. */
  unknown: number;
}

/** Days come newest first, and the others most expensive first. */
export async function costTotals(
  { db }: BoardReader,
  by: keyof typeof GROUPINGS,
  { since = 0, limit = 100 }: { since?: number; limit?: number } = {},
): Promise<CostTotal[]> {
  const sumOf = (state: RunCost['state']) =>
    sql<number | null>`cast(sum(case when cost_state = ${state} then micros end) as bigint)`.as(state);
  const rows = await db
    .selectFrom('task_runs')
    .select(({ fn }) => [
      sql<string | null>`${sql.ref(GROUPINGS[by])}`.as('name'),
      fn.countAll<number>().as('invocations'),
      fn.count<number>('micros').as('known'),
      sql<number | null>`cast(sum(micros) as bigint)`.as('micros'),
    ])
    .select([sumOf('measured'), sumOf('estimated'), sumOf('reserved')])
    .where('day', '>=', utcDate(since))
    .groupBy(GROUPINGS[by])
    .orderBy(by === 'day' ? sql`day` : sql`coalesce(sum(micros), 0)`, 'desc')
    .orderBy('name')
    .limit(limit)
    .execute();
  return rows.map((row) => ({
    of: row.name ?? undefined,
    invocations: row.invocations,
    usd: microsToUsd(row.micros),
    measured_usd: microsToUsd(row.measured),
    estimated_usd: microsToUsd(row.estimated),
    reserved_usd: microsToUsd(row.reserved),
    unknown: row.invocations - row.known,
  }));
}

/** All that is reserved or charged to the UTC day of an instant. */
async function spentOnDay({ db }: BoardReader, instant: number): Promise<number> {
  const { micros } = await db
    .selectFrom('task_runs')
    .select(sql<number>`cast(coalesce(sum(micros), 0) as bigint)`.as('micros'))
    .where('day', '=', utcDate(instant))
    .executeTakeFirstOrThrow();
  return micros;
}
