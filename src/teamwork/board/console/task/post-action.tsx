// A decision arrives. If it is refused, the task is shown as it now stands, and nothing that was typed is lost.

import type { Context as Exchange } from 'hono';
import { formatCount } from '../../../../console/components.tsx';
import { readForm, redirectWithFlash } from '../../../../console/forms.tsx';
import { logRefusal } from '../../../../http/dispatcher.ts';
import type { Relay } from '../../../../platform/context.ts';
import { HTTP_STATUS, Refusal } from '../../../../platform/errors.ts';
import { mayRedact } from '../../../../relay/mail/console/refusal-banner.tsx';
import { ownerAsCaller } from '../../../../relay/mail/console/write-page.tsx';
import { decideTask, OWNER_ACTIONS, type OwnerAction } from '../../actions/decide.ts';
import type { TaskResult } from '../../results.ts';
import { type RefusedAction, RefusedActionBanner } from './action-forms.tsx';
import { taskPage } from './task-page.tsx';

const CONFIRMATIONS: Record<OwnerAction, (task: TaskResult) => string> = {
  answer: () => 'Answered.',
  approve: () => 'The plan is approved.',
  reject: () => 'The plan is rejected, with your note.',
  accept: ({ approved_step: step, status }) =>
    step
      ? `Accepted. ${step.agent} may do that step alone, within 72 hours.`
      : `Accepted.${status === 'done' ? ' The task is done.' : ''}`,
  rework: () => 'Sent back, with your note.',
  later: () => 'Put off. It is on the board under Later.',
  drop: () => 'Dropped.',
  reopen: () => 'Reopened.',
  assign: ({ assignee }) => (assignee ? `Assigned to ${assignee}.` : 'Anyone may start it.'),
  pause: () => 'Paused.',
  resume: () => 'Resumed.',
};

export async function postOwnerAction(relay: Relay, exchange: Exchange, id: string): Promise<Response> {
  const fields = await readForm(exchange);
  const action = OWNER_ACTIONS.find((each) => each === fields.action);
  if (!action) throw new Refusal('invalid_argument', 'There is no such decision. Nothing was changed.');
  const { text = '', assignee, without_step, redact } = fields;
  // A form without a revision is as stale as one with the wrong one.
  const revision = Number.parseInt(fields.revision ?? '', 10);

  try {
    const wishes = { without_step: Boolean(without_step), redact: Boolean(redact) };
    const task = await decideTask(relay, id, { action, text, assignee, revision, ...wishes });
    return redirectWithFlash(exchange, withWarnings(CONFIRMATIONS[action](task), task));
  } catch (error) {
    const refusal = await logRefusal(relay, ownerAsCaller(exchange), undefined, error);
    exchange.status(HTTP_STATUS[refusal.code]);
    const setback: RefusedAction = { refusal, revision, action, text, mayRedact: mayRedact(relay, refusal) };
    // Whatever refused the decision may keep the task from being read, too.
    return taskPage(relay, exchange, id, setback).catch(() =>
      exchange.render(<RefusedActionBanner setback={setback} />, { title: 'That did not work' }),
    );
  }
}

export function withWarnings(said: string, { redactions, warning }: TaskResult): string {
  return [said, redactions && `Redacted: ${formatCount(redactions.length, 'part')}.`, warning]
    .filter(Boolean)
    .join(' ');
}
