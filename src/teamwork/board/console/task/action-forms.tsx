// The forms by which the owner decides. Each carries the revision of the task as it was shown.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Heading } from '../../../../console/components.tsx';
import { Action, Field, Form, type FormFields, HiddenFields, TextArea } from '../../../../console/forms.tsx';
import type { Refusal } from '../../../../platform/errors.ts';
import { type RefusalWording, Refused } from '../../../../relay/mail/console/refusal-banner.tsx';
import { type OwnerAction as Decision, ownerActionsFor } from '../../actions/decide.ts';
import type { Task } from '../../task.ts';
import { taskPath } from '../components.tsx';

/** What was typed in a form that was refused. */
export interface ActionDraft {
  action: Decision;
  text: string;
  mayRedact: boolean;
}

interface Choice {
  task: Task;
  action: Decision;
  children: Child;
}

export function actionFields({ revision }: Task, action: Decision): FormFields {
  return { action, revision: String(revision) };
}

/** One tap. */
export function Choice({
  task,
  action,
  more,
  look,
  children,
}: Choice & { more?: FormFields; look?: 'primary' | 'danger' }): JSX.Element {
  return (
    <Action to={taskPath(task.id)} fields={{ ...actionFields(task, action), ...more }} look={look}>
      {children}
    </Action>
  );
}

/** It has no `maxlength`, which would cut a pasted text short without a word. */
export function TextActionForm({
  task,
  action,
  label,
  draft,
  children,
}: Choice & { label: string; draft?: ActionDraft }): JSX.Element {
  const id = `${action}-${task.id}-${task.revision}`;
  const own = draft?.action === action ? draft : undefined;
  return (
    <Form id={id} to={taskPath(task.id)} answers={`revision-${task.revision}`} look="written">
      <HiddenFields fields={actionFields(task, action)} />
      <Field id={`${id}-text`} label={label}>
        <TextArea id={`${id}-text`} name="text" rows={3} required aria-keyshortcuts="r" text={own?.text} />
      </Field>
      <div class="actions">
        <button type="submit" class="primary">
          {children}
        </button>
        {own?.mayRedact && (
          <button type="submit" name="redact" value="true">
            Send with those parts redacted
          </button>
        )}
      </div>
    </Form>
  );
}

/** Looks like a button, and opens what the decision still needs. */
export function Disclosure({
  title,
  open,
  children,
}: {
  title: string;
  open?: boolean;
  children: Child;
}): JSX.Element {
  return (
    <details class="folded" open={open}>
      <summary class="button">{title}</summary>
      {children}
    </details>
  );
}

/** Two taps, since it cannot be undone. */
export function DropButton({ task }: { task: Task }): JSX.Element {
  return (
    <Disclosure title="Drop…">
      <div class="written">
        <p>
          A dropped task cannot be reopened. Its subtasks that nobody has begun are dropped too, and any task
          that depends on it comes to you for review.
        </p>
        <Choice task={task} action="drop" look="danger">
          Drop for good
        </Choice>
      </div>
    </Disclosure>
  );
}

// A decision that was refused.

export interface RefusedAction extends ActionDraft {
  refusal: Refusal;
  revision: number;
}

const WORDING: RefusalWording = {
  leak_detected: 'Nothing was decided: your text holds a secret or an internal address.',
  unknown_recipient: 'Nothing was changed: there is no such agent.',
  not_found: 'There is no such task.',
  tampered: 'This task was changed in the database, and not by the relay. Nothing was decided.',
  unavailable: 'The relay could not finish this. See how the task stands before you try again.',
};

/** The text goes back into its form only while that form is about the same thing. */
export function draftFor(task: Task, setback: RefusedAction | undefined): ActionDraft | undefined {
  return setback?.revision === task.revision && ownerActionsFor(task).includes(setback.action)
    ? setback
    : undefined;
}

/** Says why, and holds the text if no form does. */
export function RefusedActionBanner({ setback, task }: { setback: RefusedAction; task?: Task }): JSX.Element {
  return (
    <>
      <Refused refusal={setback.refusal} wording={WORDING} />
      {setback.text && !(task && draftFor(task, setback)) && (
        <Field id="unsent" label="What you wrote, which was not sent">
          <TextArea id="unsent" rows={3} readonly text={setback.text} />
        </Field>
      )}
    </>
  );
}

// Tasks that were changed in the database. Nothing of them is shown, and they can only be dropped.

export function TamperedTask({ id }: { id: string }): JSX.Element {
  return (
    <>
      <Heading title="A withheld task" up={['/board', 'Board']} />
      <Banner tone="bad">
        This task was changed in the database, and not by the relay, so it is withheld. Find out who can write
        to the database, then run: <code>waxbell audit</code>
      </Banner>
      <Disclosure title="Drop…">
        <div class="written">
          <p>Its text is erased. Any task that depends on it comes to you for review.</p>
          <Action to={taskPath(id)} fields={{ action: 'drop' }} look="danger">
            Drop for good
          </Action>
        </div>
      </Disclosure>
    </>
  );
}

export function TamperedList({ ids }: { ids: string[] }): JSX.Element | null {
  if (ids.length === 0) return null;
  return (
    <Banner tone="bad">
      Changed in the database, and withheld:
      {ids.map((id) => (
        <>
          {' '}
          <a href={taskPath(id)}>{id}</a>
        </>
      ))}
    </Banner>
  );
}
