// Handles the owner's POST to a task. After a refusal it shows the task's current state, with the typed text.

import type { Context } from 'hono';
import { readForm, redirectWithFlash } from '../../../../console/forms.tsx';
import type { Relay } from '../../../../platform/context.ts';
import { HTTP_STATUS, Refusal } from '../../../../platform/errors.ts';
import type { Language, Message } from '../../../../platform/messages.ts';
import { logRefusal } from '../../../../relay/access/refusal-log.ts';
import { mayRedact } from '../../../../relay/mail/console/refusal-banner.tsx';
import { ownerAsCaller } from '../../../../relay/mail/console/write-page.tsx';
import { decideTask, OWNER_ACTIONS, type OwnerAction } from '../../actions/decide.ts';
import { handleUpdateTask } from '../../actions/update.ts';
import type { TaskResult } from '../../results.ts';
import { updateTask } from '../../tools.ts';
import { taskPath } from '../components.tsx';
import { createFormParser } from '../forms/parse.ts';
import { STATUS_LABELS } from '../messages.ts';
import { type RefusedAction, RefusedActionBanner } from './action-forms.tsx';
import { messages } from './messages.ts';
import { taskPage } from './task-page.tsx';

const CONFIRMATIONS: Record<OwnerAction, (task: TaskResult) => Message> = {
  answer: () => messages.answered,
  approve: () => messages.planApproved,
  reject: () => messages.planRejected,
  accept: ({ approved_step: step, status }) =>
    step
      ? messages.stepApproved(step.agent)
      : status === 'done'
        ? messages.acceptedAndDone
        : messages.accepted,
  rework: () => messages.sentBack,
  later: () => messages.wasPutOff,
  drop: () => messages.dropped,
  reopen: () => messages.reopened,
  assign: ({ assignee }) => (assignee ? messages.assigned(assignee) : messages.unassigned),
  pause: () => messages.paused,
  undo: ({ status }) => messages.undone(STATUS_LABELS[status][0]),
  resume: () => messages.resumed,
};

const parseComment = createFormParser(updateTask.input);

export async function postOwnerAction(relay: Relay, c: Context, id: string): Promise<Response> {
  const { language } = c.var;
  const fields = await readForm(c);
  const action = OWNER_ACTIONS.find((each) => each === fields.action);
  if (!action) throw new Refusal('invalid_argument', messages.noSuchAction);
  const { text = '', assignee, without_step, redact } = fields;
  // A form without a revision gives NaN, and so is refused as stale.
  const revision = Number.parseInt(fields.revision ?? '', 10);

  try {
    const flags = { without_step: Boolean(without_step), redact: Boolean(redact) };
    const task = await decideTask(relay, id, { action, text, assignee, revision, language, ...flags });
    // An answer does not set a paused task going, so the owner is taken to the button that does.
    const to = task.status === 'paused' ? taskPath(task.id) : undefined;
    return redirectWithFlash(c, withWarnings(CONFIRMATIONS[action](task)[language], task, language), { to });
  } catch (error) {
    return showRefusal(relay, c, id, error, { revision, action, text });
  }
}

export async function postComment(relay: Relay, c: Context, id: string): Promise<Response> {
  const { language } = c.var;
  const { comment = '', redact } = await readForm(c);
  try {
    const task = await handleUpdateTask(relay, parseComment({ id, comment, redact }), undefined, language);
    return redirectWithFlash(c, withWarnings(messages.commented[language], task, language), {
      to: taskPath(id),
    });
  } catch (error) {
    return showRefusal(relay, c, id, error, { action: 'comment', text: comment });
  }
}

async function showRefusal(
  relay: Relay,
  c: Context,
  id: string,
  error: unknown,
  posted: Omit<RefusedAction, 'refusal' | 'mayRedact'>,
): Promise<Response> {
  const refusal = await logRefusal(relay, ownerAsCaller(c), undefined, error);
  c.status(HTTP_STATUS[refusal.code]);
  const refused = { ...posted, refusal, mayRedact: mayRedact(relay, refusal) };
  // The cause of the refusal may also make the task unreadable. Then only the banner is shown.
  return taskPage(relay, c, id, refused).catch(() =>
    c.render(<RefusedActionBanner refused={refused} />, { title: messages.didNotWork[c.var.language] }),
  );
}

export function withWarnings(text: string, { redactions, warning }: TaskResult, language: Language): string {
  return [text, redactions && messages.redactedParts(redactions.length)[language], warning]
    .filter(Boolean)
    .join(' ');
}
