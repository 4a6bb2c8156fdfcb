// What a holder says of work that is not finished: that it goes on, or that it stops.

import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import type { failTask } from '../../delegation/tools.ts';
import type { LeaseResult, TaskResult } from '../results.ts';
import { requireNoOpenSubtasks } from '../rules/dependencies.ts';
import { countHourlyUse } from '../rules/hourly-limits.ts';
import {
  findRunByToken,
  leaseView,
  renewLease,
  requireLease,
  requireLeaseOrBudgetStop,
} from '../rules/lease.ts';
import { advanceVerification } from '../rules/verification.ts';
import { scanTexts } from '../scanning.ts';
import { writeBoard } from '../store/read-write.ts';
import { appendCapped, lacksPlan, type Task } from '../task.ts';
import type { completeTask, reportProgress } from '../tools.ts';
import { endRun, requeueTask } from '../transitions.ts';
import { taskView } from '../views/task.ts';

type Noted = z.output<typeof reportProgress.input>;

export async function handleReportProgress(relay: Relay, args: Noted, caller: Caller): Promise<LeaseResult> {
  const { note, redactions } = await scanTexts(relay, caller, { note: args.note }, args.redact);
  return writeBoard(relay, async (turn) => {
    const { task, run } = await requireLease(turn, args, caller);
    if (note) {
      await countHourlyUse(turn, run.agent, 'notes');
      appendCapped(run.notes, { at: turn.now, note });
    }
    // The result carries whatever it was called back for.
    task.called_back = undefined;
    renewLease(turn, task, run);
    return { ...leaseView(turn, task, run), redactions };
  });
}

export async function handleReleaseTask(relay: Relay, args: Noted, caller: Caller): Promise<TaskResult> {
  const { note, redactions } = await scanTexts(relay, caller, { note: args.note }, args.redact);
  return writeBoard(relay, async (turn) => {
    const { task, run } = await requireLease(turn, args, caller);
    if (note) appendCapped(run.notes, { at: turn.now, note });
    turn.addEvent(task, 'released', run.agent, { run_id: run.id });
    requeueTask(turn, task, run, 'released');
    return { ...taskView(task, turn.now), redactions };
  });
}

export async function handleFailTask(
  relay: Relay,
  args: z.output<typeof failTask.input>,
  caller: Caller,
): Promise<TaskResult> {
  const { redactions, ...failure } = await scanTexts(
    relay,
    caller,
    { reason: args.reason, output: args.output },
    'always',
  );
  return writeBoard(relay, async (turn) => {
    const { task, run } = await requireLeaseOrBudgetStop(turn, args, caller);
    run.failure = { ...failure, ...run.failure };
    if (!run.ended) {
      appendCapped(run.notes, { at: turn.now, note: failure.reason });
      turn.addEvent(task, 'failed', run.agent, { run_id: run.id });
      requeueTask(turn, task, run, 'failed', failure);
    }
    return { ...taskView(task, turn.now), redactions };
  });
}

// Handing in a receipt. Nothing in it can get it refused: a leak is taken out, and missing evidence is noted.

export async function handleCompleteTask(
  relay: Relay,
  { id, run_id, lease_token, commit, ...said }: z.output<typeof completeTask.input>,
  caller: Caller,
): Promise<TaskResult> {
  const claim = { id, run_id, lease_token };
  const receipt = { ...(await scanTexts(relay, caller, said, 'always')), commit };
  return writeBoard(relay, async (turn) => {
    const task = await turn.task(id);
    const earlier = (await findRunByToken(turn, task, claim, caller))?.receipt;
    if (earlier) return { ...taskView(task, turn.now), redactions: earlier.redactions, duplicate: true };

    const { run } = await requireLease(turn, claim, caller);
    if (lacksPlan(task)) throw planRequired(task);
    requireNoOpenSubtasks(task);
    run.receipt = receipt;
    task.step =
      receipt.next_step?.trim() && !task.superseded_by
        ? { text: receipt.next_step, agent: run.agent }
        : undefined;
    task.last_failure = undefined;
    turn.addEvent(task, 'completed', run.agent, { run_id });
    endRun(turn, task, 'completed');
    await advanceVerification(turn, task, run);
    const warning =
      task.step && task.status === 'done'
        ? 'The task is done. Your next_step is recorded, and is not approved.'
        : undefined;
    return { ...taskView(task, turn.now), redactions: receipt.redactions, warning };
  });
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
