// Claiming a task. Claims are made under the board's lock, so of two simultaneous claims only one succeeds.

import { iso, SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { randomId } from '../../../platform/ids.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import type { StartResult } from '../results.ts';
import { microsToUsd, taskBudgetLeft } from '../rules/budget.ts';
import { countHourlyUse } from '../rules/hourly-limits.ts';
import { leaseView } from '../rules/lease.ts';
import { bypassesOwnerQueue, measureOwnerQueue, queueFullRefusal } from '../rules/owner-queue.ts';
import { applyTimeouts } from '../rules/timeouts.ts';
import { missingVerifiersWarning } from '../rules/verification.ts';
import { writeBoard } from '../store/read-write.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { type Invocation, liveRun, markBegun, type Run, reservedFor, type Task } from '../task.ts';
import { canTransition, endRun, transition } from '../transitions.ts';
import { claimedTaskView } from '../views/claim.ts';
import { BOARD_NOTICE } from '../views/task.ts';

declare module '../../../platform/context.ts' {
  interface Relay {
    /**
     * Provided by delegation: reserves the cost of a run that a worker's key begins with `start_task`. A refusal
     * is returned and not thrown, so that the transaction still commits the review or alert that goes with it.
     */
    reserveWorkerRun?(board: BoardTransaction, task: Task, agent: string): Promise<Invocation | Refusal>;
  }
}

export async function handleStartTask(
  relay: Relay,
  { id, idempotency_key }: { id: string; idempotency_key?: string },
  { caller: { agent, toolsets } }: ToolCall,
): Promise<StartResult> {
  const idempotency = claimIdempotencyHash(relay, agent, idempotency_key);
  const started = await writeBoard(relay, async (board) => {
    const task = await board.task(id);
    // `writeBoard` applies only the timeouts that are due by the clock. A restore also ends leases, so check for that.
    applyTimeouts(board, task);
    const activeRun = liveRun(task);
    if (activeRun && idempotency && activeRun.idempotency === idempotency)
      return toStartResult(board, task, activeRun);
    if (activeRun?.agent === agent && canTransition(task, 'take_up'))
      return toStartResult(board, task, takeUpRun(board, task, activeRun, idempotency));
    checkClaimable(task, agent);
    const ownerQueue = await measureOwnerQueue(board);
    if (ownerQueue.full && !bypassesOwnerQueue(task)) throw queueFullRefusal(ownerQueue, task.status);
    const invocation = toolsets.includes('worker')
      ? await relay.reserveWorkerRun?.(board, task, agent)
      : undefined;
    if (invocation instanceof Refusal) return invocation;
    if (task.run) await countHourlyUse(board, agent, 'claims');
    return toStartResult(board, task, beginRun(board, task, { agent, idempotency, invocation }));
  });
  if (started instanceof Refusal) throw started;
  return started;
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
  const [activeRun, reserved] = [liveRun(task), reservedFor(task)];
  if (activeRun) {
    const holder = activeRun.agent === agent ? 'Another run of yours' : activeRun.agent;
    throw new Refusal(
      'already_claimed',
      `${holder} is already doing this task. Do not duplicate the work. Choose another from get_my_work.`,
      { status, held_by: activeRun.agent, lease_expires_at: iso(activeRun.expires_at) },
    );
  }
  if (!canTransition(task, 'start')) {
    const message = `The task is ${status}, so it cannot be started. Do not work on it. Choose another from get_my_work.`;
    throw new Refusal('invalid_argument', message, { status });
  }
  if (reserved !== undefined && reserved !== agent)
    throw new Refusal('forbidden', `This task is for ${reserved}. Choose another from get_my_work.`, {
      status,
    });
  if (task.deferred) {
    const message = `The task is ${status}, and cannot be started before ${task.not_before}.`;
    throw new Refusal('invalid_argument', message, { status, not_before: task.not_before });
  }
  if (blocked_by.length > 0) {
    const message = `The task is ${status}, and cannot be started before those in blocked_by are done.`;
    throw new Refusal('invalid_argument', message, { status, blocked_by });
  }
}

type Claimant = Pick<Run, 'agent' | 'idempotency' | 'invocation' | 'accept_from'>;

export function beginRun(board: BoardTransaction, task: Task, claimant: Claimant): Run {
  const { id, generation } =
    task.resumable?.agent === claimant.agent ? task.resumable : { id: randomId('run', 12), generation: 1 };
  transition(board, task, 'start', claimant.agent);
  markBegun(task, board.now);
  if (claimant.invocation) task.attempts++;
  task.implementers = [...new Set(task.implementers).add(claimant.agent)];
  return addGeneration(board, task, { id, generation, ...claimant });
}

/** The run goes on as its next generation, with its notes and its cost. That ends the old token. */
function takeUpRun(board: BoardTransaction, task: Task, run: Run, idempotency?: string): Run {
  const { id, generation, agent, invocation, notes } = run;
  transition(board, task, 'take_up', agent);
  run.invocation = undefined;
  endRun(board, task, 'taken_up');
  const next = addGeneration(board, task, { id, generation: generation + 1, agent, idempotency, invocation });
  next.notes = [...notes];
  return next;
}

function addGeneration(
  board: BoardTransaction,
  task: Task,
  claim: Claimant & Pick<Run, 'id' | 'generation'>,
): Run {
  const { now, settings, relay } = board;
  board.addEvent(task, 'started', claim.agent, { run_id: claim.id });
  const run: Run = {
    ...claim,
    task_id: task.id,
    number: task.events,
    epoch: relay.identity.epoch,
    started_at: now,
    expires_at: now + settings.lease_seconds * SECOND,
    last_contact_at: now,
    contact_every: (settings.lease_seconds * SECOND) / 4,
    notes: [],
  };
  task.resumable = task.called_back = undefined;
  board.addRun(task, run);
  return run;
}

export async function toStartResult(board: BoardTransaction, task: Task, run: Run): Promise<StartResult> {
  return {
    ...leaseView(board, task, run),
    task: await claimedTaskView(board, task, run),
    warning: missingVerifiersWarning(board.relay.settings, task.project)?.en,
    budget_left_usd: run.invocation && microsToUsd(taskBudgetLeft(board, task)),
    notice: BOARD_NOTICE,
  };
}
