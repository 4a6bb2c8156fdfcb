// Asks the owner a question, or submits a plan. A task has at most one open at a time. Its text cannot be changed, so
// the owner always answers the text that was shown.

import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Caller, ToolCall } from '../../../platform/tools/tool.ts';
import { alertQuestion, notifyAuthor } from '../notifications.ts';
import type { AskResult, TaskQuestion } from '../results.ts';
import { type LeaseArguments, renewLease, requireLease } from '../rules/lease.ts';
import { screenTexts } from '../screen.ts';
import { writeBoard } from '../store/read-write.ts';
import { isDelegated } from '../task.ts';
import type { requestInput, submitPlan } from '../tools.ts';
import { taskView } from '../views/task.ts';
import { supersededMessage } from './supersede.ts';

const WAITING_INSTRUCTIONS =
  'Your owner has been alerted. Your claim is kept until lease_expires_at, and a notice wakes you when there is an answer; report_progress and get_my_work return it. If you no longer have this lease_token then, start_task gives you a new one.';

export async function handleRequestInput(
  relay: Relay,
  args: z.output<typeof requestInput.input>,
  { caller }: ToolCall,
): Promise<AskResult> {
  const texts = { question: args.question, options: args.options?.length ? args.options : undefined };
  const { question: text, options, redactions } = await screenTexts(relay, caller, texts, args.redact);
  return { ...(await askOwner(relay, args, caller, { kind: 'question', text, options })), redactions };
}

export async function handleSubmitPlan(
  relay: Relay,
  args: z.output<typeof submitPlan.input>,
  { caller }: ToolCall,
): Promise<AskResult> {
  const { plan: text, redactions } = await screenTexts(relay, caller, { plan: args.plan }, args.redact);
  return { ...(await askOwner(relay, args, caller, { kind: 'plan', text })), redactions };
}

function askOwner(
  relay: Relay,
  claim: LeaseArguments,
  caller: Caller,
  { kind, text, options }: Pick<TaskQuestion, 'kind' | 'text' | 'options'>,
): Promise<AskResult> {
  return writeBoard(relay, async (board) => {
    const { task, run } = await requireLease(board, claim, caller);
    const { question: pending, status } = task;
    if (kind === 'plan' && task.plan?.text === text)
      return {
        ...taskView(task, board.now),
        next: 'Your owner has already approved this plan. Carry it out.',
      };
    if (kind === 'plan' && task.superseded_by)
      throw new Refusal('invalid_argument', `${supersededMessage(task)} Nothing was submitted.`, { status });
    if (pending && !isDeepStrictEqual([pending.kind, pending.text, pending.options], [kind, text, options])) {
      const message = `The task is ${status}, and its ${pending.kind} still waits for your owner. Nothing was asked. Wait for that answer first.`;
      throw new Refusal('invalid_argument', message, { status });
    }

    if (!pending) {
      task.question = { kind, text, options, asked_by: run.agent, since: board.now };
      task.revision++;
      task.called_back = undefined;
      if (kind === 'plan') task.plan = undefined;
      board.addEvent(task, kind === 'plan' ? 'plan_submitted' : 'asked', run.agent, {
        run_id: run.id,
        note: text,
      });
      alertQuestion(board, task, task.question);
      if (isDelegated(task)) notifyAuthor(board, task, 'asked');
    }
    renewLease(board, task, run);
    return { ...taskView(task, board.now), next: WAITING_INSTRUCTIONS };
  });
}
