// Handles the owner's POST to a task. After a refusal it shows the task's current state, with the typed text.

import type { Context } from 'hono';
import { readForm, redirectWithFlash } from '../../../../console/forms.tsx';
import type { Relay } from '../../../../platform/context.ts';
import { HTTP_STATUS, Refusal } from '../../../../platform/errors.ts';
import { formatCount } from '../../../../platform/messages.ts';
import { logRefusal } from '../../../../relay/access/refusal-log.ts';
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
  undo: ({ status }) => `Undone. The task is ${status} again.`,
  resume: () => 'Resumed.',
};

export async function postOwnerAction(relay: Relay, c: Context, id: string): Promise<Response> {
  const fields = await readForm(c);
  const action = OWNER_ACTIONS.find((each) => each === fields.action);
  if (!action) throw new Refusal('invalid_argument', 'There is no such decision. Nothing was changed.');
  const { text = '', assignee, without_step, redact } = fields;
  // A form without a revision gives NaN, and so is refused as stale.
  const revision = Number.parseInt(fields.revision ?? '', 10);

  try {
    const flags = { without_step: Boolean(without_step), redact: Boolean(redact) };
    const task = await decideTask(relay, id, { action, text, assignee, revision, ...flags });
    return redirectWithFlash(c, withWarnings(CONFIRMATIONS[action](task), task));
  } catch (error) {
    const refusal = await logRefusal(relay, ownerAsCaller(c), undefined, error);
    c.status(HTTP_STATUS[refusal.code]);
    const refused: RefusedAction = { refusal, revision, action, text, mayRedact: mayRedact(relay, refusal) };
    // The cause of the refusal may also make the task unreadable. Then only the banner is shown.
    return taskPage(relay, c, id, refused).catch(() =>
      c.render(<RefusedActionBanner refused={refused} />, { title: 'That did not work' }),
    );
  }
}

export function withWarnings(message: string, { redactions, warning }: TaskResult): string {
  return [message, redactions && `Redacted: ${formatCount(redactions.length, 'part')}.`, warning]
    .filter(Boolean)
    .join(' ');
}
