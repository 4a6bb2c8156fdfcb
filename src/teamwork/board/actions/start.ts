// Claiming a task. The board's lock picks the winner.

import { DAY, iso, SECOND, secondsToWait } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { randomId } from '../../../platform/ids.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import {
  alertDayBudgetSpent,
  dayBudgetLeft,
  exceededBudget,
  taskBudgetLeft,
} from '../../delegation/budgets.ts';
import { microsToUsd } from '../../delegation/prices.ts';
import { workersOfAgent } from '../../delegation/registry.ts';
import { routeForStartTask } from '../../delegation/routing.ts';
import type { StartResult } from '../results.ts';
import { bypassesQueue, measureAttention, queueFullRefusal } from '../rules/attention.ts';
import { countHourlyUse } from '../rules/hourly-limits.ts';
import { leaseView } from '../rules/lease.ts';
import { applyTimeouts } from '../rules/timeouts.ts';
import { loadChecker, missingVerifiersWarning } from '../rules/verification.ts';
import { writeBoard } from '../store/read-write.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import {
  type Invocation,
  isUnclaimed,
  liveRun,
  markBegun,
  type Run,
  reservedFor,
  type Task,
} from '../task.ts';
import { sendToReview } from '../transitions.ts';
import { BOARD_NOTICE, taskView } from '../views/task.ts';

export async function handleStartTask(
  relay: Relay,
  { id, idempotency_key }: { id: string; idempotency_key?: string },
  { agent, toolsets }: Caller,
): Promise<StartResult> {
  const idempotency = claimIdempotencyHash(relay, agent, idempotency_key);
  const started = await writeBoard(relay, async (turn) => {
    const task = await turn.task(id);
    // A restore ends a lease too, and no clock says so.
    applyTimeouts(turn, task);
    const holding = liveRun(task);
    if (holding && idempotency && holding.idempotency === idempotency) return startView(turn, task, holding);
    checkClaimable(task, agent);
    const attention = await measureAttention(turn);
    if (attention.full && !bypassesQueue(task)) throw queueFullRefusal(attention, task.status);
    const invocation = toolsets.includes('worker') ? await invocationFor(turn, task, agent) : undefined;
    if (invocation instanceof Refusal) return invocation;
    if (task.run) await countHourlyUse(turn, agent, 'claims');
    return startView(turn, task, beginRun(turn, task, { agent, idempotency, invocation }));
  });
  if (started instanceof Refusal) throw started;
  return started;
}

/** Holds a worker's key to the budgets. A refusal is returned, so that what the owner is told of it is kept. */
async function invocationFor(
  turn: BoardTransaction,
  task: Task,
  agent: string,
): Promise<Invocation | Refusal> {
  const route = routeForStartTask(turn, task, await workersOfAgent(turn, agent));
  if (!route) {
    const message =
      "A budget covers this task, and a worker's key needs a price to be held to it. Call register_worker with a model that has one.";
    return new Refusal('forbidden', message, { status: task.status });
  }
  const passed = exceededBudget(turn, task, await dayBudgetLeft(turn), route.cost.micros);
  if (!passed) return { vendor: (await loadChecker(turn, agent)).vendor, ...route };
  if (passed === 'task') {
    sendToReview(turn, task, 'over_budget');
    const message =
      "Another run would pass this task's budget, so it has gone to your owner. Do not work on it.";
    return new Refusal('invalid_argument', message, { status: task.status });
  }
  alertDayBudgetSpent(turn);
  return new Refusal('quota_exceeded', "This task would pass today's budget. Try again after midnight UTC.", {
    status: task.status,
    retry_after_seconds: secondsToWait(DAY - (turn.now % DAY)),
  });
}

export function claimIdempotencyHash(
  { identity }: Relay,
  agent: string,
  key: string | undefined,
): string | undefined {
  return key && identity.mac('claim-idempotency', agent, key);
}

function checkClaimable(task: Task, agent: string): void {
  const { status, blocked_by } = task;
  const [holding, reserved] = [liveRun(task), reservedFor(task)];
  if (holding) {
    const holder = holding.agent === agent ? 'Another run of yours' : holding.agent;
    throw new Refusal(
      'already_claimed',
      `${holder} is already doing this task. Do not duplicate the work. Choose another from get_my_work.`,
      { status, held_by: holding.agent, lease_expires_at: iso(holding.expires_at) },
    );
  }
  if (!isUnclaimed(task)) {
    const message = `The task is ${status}, so it cannot be started. Do not work on it. Choose another from get_my_work.`;
    throw new Refusal('invalid_argument', message, { status });
  }
  if (reserved !== undefined && reserved !== agent)
    throw new Refusal('forbidden', `This task is for ${reserved}. Choose another from get_my_work.`, {
      status,
    });
  if (blocked_by.length > 0) {
    const message = `The task is ${status}, and cannot be started before those in blocked_by are done.`;
    throw new Refusal('invalid_argument', message, { status, blocked_by });
  }
}

type Claimant = Pick<Run, 'agent' | 'idempotency' | 'invocation'>;

export function beginRun(turn: BoardTransaction, task: Task, claimant: Claimant): Run {
  const { now, rules, office } = turn;
  const { id, generation } =
    task.resumable?.agent === claimant.agent ? task.resumable : { id: randomId('run', 12), generation: 1 };
  turn.addEvent(task, 'started', claimant.agent, { run_id: id });
  const run: Run = {
    id,
    generation,
    task_id: task.id,
    number: task.events,
    ...claimant,
    epoch: office.identity.epoch,
    started_at: now,
    expires_at: now + rules.lease_seconds * SECOND,
    last_contact_at: now,
    contact_every: (rules.lease_seconds * SECOND) / 4,
    notes: [],
  };
  task.status = 'doing';
  markBegun(task, now);
  if (run.invocation) task.attempts++;
  task.implementers = [...new Set(task.implementers).add(claimant.agent)];
  task.resumable = task.called_back = undefined;
  turn.addRun(task, run);
  return run;
}

export function startView(turn: BoardTransaction, task: Task, run: Run): StartResult {
  return {
    ...leaseView(turn, task, run),
    task: taskView(task, turn.now),
    warning: missingVerifiersWarning(turn.office.settings, task.project),
    budget_left_usd: run.invocation && microsToUsd(taskBudgetLeft(turn, task)),
    notice: BOARD_NOTICE,
  };
}
