// Claiming a task. The board's lock picks the winner.

import { iso, SECOND } from '../../platform/clock.ts';
import { Refusal } from '../../platform/errors.ts';
import { randomId } from '../../platform/ids.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import type { PostOffice } from '../../relay/mail/post-office.ts';
import type { StartResult } from '../../remote/protocol/results.ts';
import { attentionOf, queueFull } from './attention.ts';
import { change } from './board.ts';
import { budgetLeft } from './budget.ts';
import { inDollars } from './cost.ts';
import { leaseOf } from './lease.ts';
import { approvedStep, isUnclaimed, liveRun, type Run, reservedFor, type Task } from './task.ts';
import { passTime } from './time.ts';
import type { Turn } from './turn.ts';
import { NOTICE, viewOf } from './views.ts';

export function start(
  office: PostOffice,
  { id, idempotency_key }: { id: string; idempotency_key?: string },
  { agent }: Caller,
): Promise<StartResult> {
  const idempotency = claimMark(office, agent, idempotency_key);
  return change(office, async (turn) => {
    const task = await turn.task(id);
    // A restore ends a lease too, and no clock says so.
    passTime(turn, task);
    const holding = liveRun(task);
    if (holding && idempotency && holding.idempotency === idempotency) return startOf(turn, task, holding);
    checkClaimable(task, agent);
    const attention = await attentionOf(turn);
    if (attention.full && !approvedStep(task)) throw queueFull(attention, task.status);
    return startOf(turn, task, begin(turn, task, { agent, idempotency }));
  });
}

export function claimMark(
  { identity }: PostOffice,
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
  task.implementers = [...new Set(task.implementers).add(claimant.agent)];
  task.resumable = task.called_back = undefined;
  turn.addRun(task, run);
  return run;
}

export function startOf(turn: Turn, task: Task, run: Run): StartResult {
  const budget_left_usd = run.invocation && inDollars(budgetLeft(turn, task));
  return { ...leaseOf(turn, task, run), task: viewOf(task, turn.now), budget_left_usd, notice: NOTICE };
}
