// Handing in a receipt. Nothing in it can get it refused: a leak is taken out, and missing evidence is noted.

import type { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { change } from './board.ts';
import { toNextGate } from './gate.ts';
import { held, runOf } from './lease.ts';
import { requireNoOpenSubtasks } from './links.ts';
import { endRun } from './moves.ts';
import type { TaskResult } from './results.ts';
import { screened } from './screening.ts';
import { lacksPlan, type Task } from './task.ts';
import type { completeTask } from './tools.ts';
import { viewOf } from './views.ts';

export async function complete(
  relay: Relay,
  { id, run_id, lease_token, commit, ...said }: z.output<typeof completeTask.input>,
  caller: Caller,
): Promise<TaskResult> {
  const claim = { id, run_id, lease_token };
  const receipt = { ...(await screened(relay, caller, said, 'always')), commit };
  return change(relay, async (turn) => {
    const task = await turn.task(id);
    const earlier = (await runOf(turn, task, claim, caller))?.receipt;
    if (earlier) return { ...viewOf(task, turn.now), redactions: earlier.redactions, duplicate: true };

    const { run } = await held(turn, claim, caller);
    if (lacksPlan(task)) throw planRequired(task);
    requireNoOpenSubtasks(task);
    run.receipt = receipt;
    task.step =
      receipt.next_step?.trim() && !task.superseded_by
        ? { text: receipt.next_step, agent: run.agent }
        : undefined;
    task.last_failure = undefined;
    turn.record(task, 'completed', run.agent, { run_id });
    endRun(turn, task, 'completed');
    await toNextGate(turn, task, run);
    const warning =
      task.step && task.status === 'done'
        ? 'The task is done. Your next_step is recorded, and is not approved.'
        : undefined;
    return { ...viewOf(task, turn.now), redactions: receipt.redactions, warning };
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
