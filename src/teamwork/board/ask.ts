// Putting a question or a plan to the owner. A task has one open at a time, and it cannot be reworded:
// the owner answers the words that were shown.

import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { change } from './board.ts';
import { type Claim, held, renew } from './lease.ts';
import type { AskResult, Question } from './results.ts';
import { screened } from './screening.ts';
import { supersededMessage } from './superseded.ts';
import { isDelegated } from './task.ts';
import type { requestInput, submitPlan } from './tools.ts';
import { viewOf } from './views.ts';
import { askOwner, tellLeader } from './words.ts';

const NEXT =
  'Your owner has been alerted. Your claim is kept until lease_expires_at, and a notice wakes you when there is an answer; report_progress and get_my_work return it. If you will not have this lease_token then, call release_task now.';

export async function ask(
  relay: Relay,
  args: z.output<typeof requestInput.input>,
  caller: Caller,
): Promise<AskResult> {
  const texts = { question: args.question, options: args.options?.length ? args.options : undefined };
  const { question: text, options, redactions } = await screened(relay, caller, texts, args.redact);
  return { ...(await put(relay, args, caller, { kind: 'question', text, options })), redactions };
}

export async function plan(
  relay: Relay,
  args: z.output<typeof submitPlan.input>,
  caller: Caller,
): Promise<AskResult> {
  const { plan: text, redactions } = await screened(relay, caller, { plan: args.plan }, args.redact);
  return { ...(await put(relay, args, caller, { kind: 'plan', text })), redactions };
}

function put(
  relay: Relay,
  claim: Claim,
  caller: Caller,
  { kind, text, options }: Pick<Question, 'kind' | 'text' | 'options'>,
): Promise<AskResult> {
  return change(relay, async (turn) => {
    const { task, run } = await held(turn, claim, caller);
    const { question: open, status } = task;
    if (kind === 'plan' && task.plan?.text === text)
      return { ...viewOf(task, turn.now), next: 'Your owner has already approved this plan. Carry it out.' };
    if (kind === 'plan' && task.superseded_by)
      throw new Refusal('invalid_argument', `${supersededMessage(task)} Nothing was submitted.`, { status });
    if (open && !isDeepStrictEqual([open.kind, open.text, open.options], [kind, text, options])) {
      const message = `The task is ${status}, and its ${open.kind} still waits for your owner. Nothing was asked. Wait for that answer first.`;
      throw new Refusal('invalid_argument', message, { status });
    }

    if (!open) {
      task.question = { kind, text, options, asked_by: run.agent, since: turn.now };
      task.revision++;
      task.called_back = undefined;
      if (kind === 'plan') task.plan = undefined;
      turn.record(task, kind === 'plan' ? 'plan_submitted' : 'asked', run.agent, {
        run_id: run.id,
        note: text,
      });
      askOwner(turn, task, task.question);
      if (isDelegated(task)) tellLeader(turn, task, 'asked');
    }
    renew(turn, task, run);
    return { ...viewOf(task, turn.now), next: NEXT };
  });
}
