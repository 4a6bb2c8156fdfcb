// A run's lease. Its token is derived and never stored. It is valid only for one generation of the run, and only until
// a backup restore changes the relay's epoch.

import { timingSafeEqual } from 'node:crypto';
import { iso, MINUTE, SECOND } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import type { LeaseResult } from '../results.ts';
import type { BoardReader } from '../store/reader.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { liveRun, type Run, type Task } from '../task.ts';
import { commentsView, editsView } from '../views/claim.ts';
import { taskGuidance } from '../views/task.ts';

export interface LeaseArguments {
  id: string;
  run_id: string;
  lease_token: string;
}

const QUESTION_KEEPS_CLAIM_MS = 60 * MINUTE;

function leaseToken({ relay: { identity } }: BoardReader, { task_id, id, generation, agent }: Run): string {
  return `wxb_lease_${identity.derive(32, 'lease', identity.epoch, task_id, id, generation, agent)}`;
}

export function leaseView(board: BoardReader, task: Task, run: Run): LeaseResult {
  return {
    run_id: run.id,
    generation: run.generation,
    lease_token: leaseToken(board, run),
    lease_expires_at: iso(run.expires_at),
    renew_every_seconds: board.settings.lease_seconds / 4,
    ...taskGuidance(task),
    comments: commentsView(task, run),
    edited: editsView(task, run),
  };
}

/** While a run waits for an answer to its own question, its lease ends an hour after the question, renewed or not. */
export function renewLease({ now, settings }: BoardTransaction, { question }: Task, run: Run): void {
  const isWaiting = question && question.asked_by === run.agent && question.since >= run.started_at;
  run.expires_at = isWaiting
    ? question.since + QUESTION_KEEPS_CLAIM_MS
    : now + settings.lease_seconds * SECOND;
}

/** The run that the token is for, whether or not it has ended. */
export async function findRunByToken(
  board: BoardTransaction,
  task: Task,
  claim: LeaseArguments,
  { agent }: Caller,
): Promise<Run | undefined> {
  const given = Buffer.from(claim.lease_token);
  const matchesToken = (run: Run) => {
    const token = Buffer.from(leaseToken(board, run));
    return (
      run.id === claim.run_id &&
      run.agent === agent &&
      token.length === given.length &&
      timingSafeEqual(token, given)
    );
  };
  if (task.run && matchesToken(task.run)) return task.run;
  if (!/^\w+$/.test(claim.run_id)) return undefined;
  return (
    await board.runs(board.runQuery.where('id', '=', claim.run_id).where('task_id', '=', task.id))
  ).find(matchesToken);
}

/** The task and its run, if the caller holds it. Records the contact. */
export async function requireLease(
  board: BoardTransaction,
  claim: LeaseArguments,
  caller: Caller,
): Promise<{ task: Task; run: Run }> {
  const task = await board.task(claim.id);
  const run = await findRunByToken(board, task, claim, caller);
  if (!run || run !== liveRun(task)) throw leaseLost(board, task, run);
  run.last_contact_at = board.now;
  return { task, run };
}

/** As `requireLease`, but a run that was stopped at its budget may still report its final cost and output. */
export async function requireLeaseOrBudgetStop(
  board: BoardTransaction,
  claim: LeaseArguments,
  caller: Caller,
): Promise<{ task: Task; run: Run }> {
  const task = await board.task(claim.id);
  const run = await findRunByToken(board, task, claim, caller);
  return run === task.run && run?.ended?.as === 'over_budget'
    ? { task, run }
    : requireLease(board, claim, caller);
}

const LOSS_REASONS = {
  completed: 'This run has handed in its receipt',
  released: 'This run gave the task back',
  failed: 'This run has ended as failed',
  lapsed: 'Your lease has lapsed',
  paused: 'Your owner paused this run',
  withdrawn: 'Your owner took the task back',
  over_budget: 'This run passed a budget',
  taken_up: 'Another conversation of yours has taken this run up',
};

function leaseLost(
  { relay }: BoardTransaction,
  { id, status, superseded_by, created_by }: Task,
  run: Run | undefined,
): Refusal {
  if (run?.ended?.as === 'paused') {
    const facts = { task_id: id, run_id: run.id, generation: run.generation, agent: run.agent };
    relay.log.warn(facts, 'a write from an older generation was refused');
  }
  const losses = { ...LOSS_REASONS };
  if (run?.ended?.by === created_by && created_by !== OPERATOR)
    losses.withdrawn = 'Its author took the task back';
  if (superseded_by) losses.withdrawn = `Its decision was superseded by ${superseded_by}`;
  const loss = run?.ended
    ? losses[run.ended.as]
    : 'run_id and lease_token are no lease of yours on this task';
  return new Refusal(
    'lease_lost',
    `${loss}, and the task is ${status}. Nothing was changed. Stop working on it. To go on, call start_task again.`,
    { status },
  );
}
