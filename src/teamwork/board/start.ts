// Claiming a task. The board's lock picks the winner.

import { DAY, iso, SECOND, secondsToWait } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { randomId } from '../../platform/ids.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { attentionOf, bypassesQueue, queueFull } from './attention.ts';
import { change } from './board.ts';
import { budgetLeft, budgetPassed, dayBudgetLeft, warnOfSpentDay } from './budget.ts';
import { inDollars } from './cost.ts';
import { checkerNamed } from './gate.ts';
import { countUse } from './hourly-limits.ts';
import { leaseOf } from './lease.ts';
import { toReview } from './moves.ts';
import type { StartResult } from './results.ts';
import { routeByStart } from './routing.ts';
import {
  type Invocation,
  isUnclaimed,
  liveRun,
  markBegun,
  type Run,
  reservedFor,
  type Task,
} from './task.ts';
import { passTime } from './time.ts';
import type { Turn } from './turn.ts';
import { missingVerifiers } from './verifiers.ts';
import { NOTICE, viewOf } from './views.ts';
import { workersOf } from './workers.ts';

export async function start(
  relay: Relay,
  { id, idempotency_key }: { id: string; idempotency_key?: string },
  { agent, toolsets }: Caller,
): Promise<StartResult> {
  const idempotency = claimMark(relay, agent, idempotency_key);
  const started = await change(relay, async (turn) => {
    const task = await turn.task(id);
    // A restore ends a lease too, and no clock says so.
    passTime(turn, task);
    const holding = liveRun(task);
    if (holding && idempotency && holding.idempotency === idempotency) return startOf(turn, task, holding);
    checkClaimable(task, agent);
    const attention = await attentionOf(turn);
    if (attention.full && !bypassesQueue(task)) throw queueFull(attention, task.status);
    const invocation = toolsets.includes('worker') ? await invocationFor(turn, task, agent) : undefined;
    if (invocation instanceof Refusal) return invocation;
    if (task.run) await countUse(turn, agent, 'claims');
    return startOf(turn, task, begin(turn, task, { agent, idempotency, invocation }));
  });
  if (started instanceof Refusal) throw started;
  return started;
}

/** Holds a worker's key to the budgets. A refusal is returned, so that what the owner is told of it is kept. */
async function invocationFor(turn: Turn, task: Task, agent: string): Promise<Invocation | Refusal> {
  const route = routeByStart(turn, task, await workersOf(turn, agent));
  if (!route) {
    const message =
      "A budget covers this task, and a worker's key needs a price to be held to it. Call register_worker with a model that has one.";
    return new Refusal('forbidden', message, { status: task.status });
  }
  const passed = budgetPassed(turn, task, await dayBudgetLeft(turn), route.cost.micros);
  if (!passed) return { vendor: (await checkerNamed(turn, agent)).vendor, ...route };
  if (passed === 'task') {
    toReview(turn, task, 'over_budget');
    const message =
      "Another run would pass this task's budget, so it has gone to your owner. Do not work on it.";
    return new Refusal('invalid_argument', message, { status: task.status });
  }
  warnOfSpentDay(turn);
  return new Refusal('quota_exceeded', "This task would pass today's budget. Try again after midnight UTC.", {
    status: task.status,
    retry_after_seconds: secondsToWait(DAY - (turn.now % DAY)),
  });
}

export function claimMark({ identity }: Relay, agent: string, key: string | undefined): string | undefined {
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

export function begin(turn: Turn, task: Task, claimant: Claimant): Run {
  const { now, rules, office } = turn;
  const { id, generation } =
    task.resumable?.agent === claimant.agent ? task.resumable : { id: randomId('run', 12), generation: 1 };
  turn.record(task, 'started', claimant.agent, { run_id: id });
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

export function startOf(turn: Turn, task: Task, run: Run): StartResult {
  return {
    ...leaseOf(turn, task, run),
    task: viewOf(task, turn.now),
    warning: missingVerifiers(turn.office.settings, task.project),
    budget_left_usd: run.invocation && inDollars(budgetLeft(turn, task)),
    notice: NOTICE,
  };
}
