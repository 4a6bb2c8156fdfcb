// The owner's buttons and forms for a task. Each posts the revision of the task that the page showed.

import type { Child, PropsWithChildren } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import {
  DraftForm,
  Field,
  type FormFields,
  HiddenFields,
  PostButton,
  TextArea,
} from '../../../../console/forms.tsx';
import { useMessages } from '../../../../console/language.ts';
import type { Refusal } from '../../../../platform/errors.ts';
import { RefusalBanner } from '../../../../relay/mail/console/refusal-banner.tsx';
import { type OwnerAction, ownerActionsFor } from '../../actions/decide.ts';
import type { Task } from '../../task.ts';
import { canTransition, type OwnerEvent } from '../../transitions.ts';
import { taskPath } from '../components.tsx';
import { FIELD_LABELS } from '../forms/messages.ts';
import { ACTION_REFUSALS, messages } from './messages.ts';

/** What was typed in a form that was refused. */
export interface ActionDraft {
  action: OwnerAction | 'comment';
  text: string;
  mayRedact: boolean;
}

export function actionFields({ revision }: Task, action: OwnerAction): FormFields {
  return { action, revision: String(revision) };
}

interface ActionButtonProps {
  task: Task;
  event: Exclude<OwnerEvent, 'approve_landing'>;
  /** For `answer`. */
  text?: string;
  variant?: 'primary' | 'danger';
  children: Child;
}

/** Renders nothing unless the table of transitions allows the event. */
export function ActionButton({
  task,
  event,
  text,
  variant,
  children,
}: ActionButtonProps): JSX.Element | null {
  if (!canTransition(task, event)) return null;
  const without_step = event === 'accept' && task.step ? 'true' : undefined;
  const fields = { ...actionFields(task, event === 'approve_step' ? 'accept' : event), text, without_step };
  return (
    <PostButton to={taskPath(task.id)} fields={fields} variant={variant}>
      {children}
    </PostButton>
  );
}

interface TextActionFormProps {
  task: Task;
  action: OwnerAction;
  label: string;
  draft?: ActionDraft;
  children: Child;
}

/** The text area has no `maxlength`, which would silently truncate pasted text. */
export function TextActionForm({ task, action, label, draft, children }: TextActionFormProps): JSX.Element {
  const id = `${action}-${task.id}-${task.revision}`;
  const ownDraft = draft?.action === action ? draft : undefined;
  return (
    <DraftForm id={id} to={taskPath(task.id)} answers={`revision-${task.revision}`} className="action-form">
      <HiddenFields fields={actionFields(task, action)} />
      <Field id={`${id}-text`} label={label}>
        <TextArea
          id={`${id}-text`}
          name="text"
          rows={3}
          required
          aria-keyshortcuts="r"
          text={ownDraft?.text}
        />
      </Field>
      <SubmitButtons draft={ownDraft} variant="primary">
        {children}
      </SubmitButtons>
    </DraftForm>
  );
}

export function SubmitButtons({
  draft,
  variant,
  children,
}: PropsWithChildren<{ draft?: ActionDraft; variant?: 'primary' }>): JSX.Element {
  const t = useMessages(messages);
  return (
    <div class="actions">
      <button type="submit" class={variant}>
        {children}
      </button>
      {draft?.mayRedact && (
        <button type="submit" name="redact" value="true">
          {t.sendRedacted}
        </button>
      )}
    </div>
  );
}

/** Looks like a button, and reveals the form or confirmation that an action needs. */
export function Disclosure({
  title,
  open,
  primary,
  children,
}: PropsWithChildren<{ title: string; open?: boolean; primary?: boolean }>): JSX.Element {
  return (
    <details class="folded" open={open}>
      <summary class={primary ? 'button primary' : 'button'}>{title}</summary>
      {children}
    </details>
  );
}

/** It asks first, since other tasks go with this one. */
export function DropButton({ task }: { task: Task }): JSX.Element {
  const t = useMessages(messages);
  return (
    <Disclosure title={t.drop}>
      <div class="action-form">
        <p>{t.dropEffect}</p>
        <ActionButton task={task} event="drop" variant="danger">
          {t.dropTask}
        </ActionButton>
      </div>
    </Disclosure>
  );
}

export interface RefusedAction extends ActionDraft {
  refusal: Refusal;
  revision?: number;
}

/** The text goes back into its form only if the task is unchanged and still offers that action. */
export function draftFor(task: Task, refused: RefusedAction | undefined): ActionDraft | undefined {
  if (refused?.action === 'comment') return refused;
  return refused?.revision === task.revision && ownerActionsFor(task).includes(refused.action)
    ? refused
    : undefined;
}

/** Says why an action was refused, and shows the typed text if no form has it. */
export function RefusedActionBanner({ refused, task }: { refused: RefusedAction; task?: Task }): JSX.Element {
  const t = useMessages(messages);
  return (
    <>
      <RefusalBanner
        refusal={refused.refusal}
        wording={useMessages(ACTION_REFUSALS)}
        labels={useMessages(FIELD_LABELS)}
      />
      {refused.text && !(task && draftFor(task, refused)) && (
        <Field id="unsent" label={t.unsent}>
          <TextArea id="unsent" rows={3} readonly text={refused.text} />
        </Field>
      )}
    </>
  );
}
