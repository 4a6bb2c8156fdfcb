// What the holder of a task does with it: renew the lease, give the task back, or hand in a receipt.

import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import type { LeaseResult, TaskResult } from '../results.ts';
import { requeueTask } from '../rules/attempts.ts';
import { requireNoOpenSubtasks } from '../rules/dependencies.ts';
import { countHourlyUse } from '../rules/hourly-limits.ts';
import { findRunByToken, leaseView, renewLease, requireLease } from '../rules/lease.ts';
import { advanceVerification } from '../rules/verification.ts';
import { screenTexts } from '../screen.ts';
import { writeBoard } from '../store/read-write.ts';
import { appendCapped, lacksPlan, type Task } from '../task.ts';
import type { completeTask, reportProgress } from '../tools.ts';
import { endRun } from '../transitions.ts';
import { taskView } from '../views/task.ts';

type NoteArguments = z.output<typeof reportProgress.input>;

export async function handleReportProgress(
  relay: Relay,
  args: NoteArguments,
  { caller }: ToolCall,
): Promise<LeaseResult> {
  const { note, redactions } = await screenTexts(relay, caller, { note: args.note }, args.redact);
  return writeBoard(relay, async (board) => {
    const { task, run } = await requireLease(board, args, caller);
    if (note) {
      await countHourlyUse(board, run.agent, 'notes');
      appendCapped(run.notes, { at: board.now, note });
    }
    // This call's result gives the agent the owner's answer or approval, so clear `called_back`.
    task.called_back = undefined;
    renewLease(board, task, run);
    const lease = leaseView(board, task, run);
    // A worker's command is already running on the old words, so it never hears of an edit.
    if (!run.invocation?.worker) run.unseen_edits = undefined;
    return { ...lease, redactions };
  });
}

export async function handleReleaseTask(
  relay: Relay,
  args: NoteArguments,
  { caller }: ToolCall,
): Promise<TaskResult> {
  const { note, redactions } = await screenTexts(relay, caller, { note: args.note }, args.redact);
  return writeBoard(relay, async (board) => {
    const { task, run } = await requireLease(board, args, caller);
    if (note) appendCapped(run.notes, { at: board.now, note });
    board.addEvent(task, 'released', run.agent, { run_id: run.id });
    requeueTask(board, task, run, 'release');
    return { ...taskView(task, board.now), redactions };
  });
}

/** A receipt is never refused for its content: secrets are redacted, and missing evidence is recorded. */
export async function handleCompleteTask(
  relay: Relay,
  { id, run_id, lease_token, commit, ...texts }: z.output<typeof completeTask.input>,
  { caller }: ToolCall,
): Promise<TaskResult> {
  const claim = { id, run_id, lease_token };
  const receipt = { ...(await screenTexts(relay, caller, texts, 'always')), commit };
  return writeBoard(relay, async (board) => {
    const task = await board.task(id);
    const earlier = (await findRunByToken(board, task, claim, caller))?.receipt;
    if (earlier) return { ...taskView(task, board.now), redactions: earlier.redactions, duplicate: true };

    const { run } = await requireLease(board, claim, caller);
    if (lacksPlan(task)) throw planRequired(task);
    requireNoOpenSubtasks(task);
    run.receipt = receipt;
    task.step =
      receipt.next_step?.trim() && !task.superseded_by
        ? { text: receipt.next_step, agent: run.agent }
        : undefined;
    task.last_failure = undefined;
    if (commit) task.verified_commit = undefined;
    board.addEvent(task, 'completed', run.agent, { run_id });
    endRun(board, task, 'completed');
    await advanceVerification(board, task, run);
    return { ...taskView(task, board.now), redactions: receipt.redactions, warning: completionWarning(task) };
  });
}

function completionWarning({ status, step, landed }: Task): string | undefined {
  if (step && status === 'done') return 'The task is done. Your next_step is recorded, and is not approved.';
  return landed && "You named no commit, so only its subtasks' commits are on the default branch.";
}

function planRequired({ status, question }: Task): Refusal {
  const next =
    question?.kind === 'plan'
      ? "Your plan still waits for your owner's approval"
      : "Call submit_plan, and wait for your owner's approval";
  return new Refusal(
    'plan_required',
    `The task is ${status} and needs an approved plan before it is completed. ${next}; then complete it again.`,
    { status },
  );
}
