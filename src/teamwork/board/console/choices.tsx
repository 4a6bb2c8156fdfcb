// The forms by which the owner decides. Each carries the revision of the task as it was shown.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Action, Field, Form, type FormFields, HiddenFields, TextArea } from '../../../console/forms.tsx';
import type { OwnerAction as Decision } from '../actions/decide.ts';
import type { Task } from '../task.ts';
import { taskPath } from './parts.tsx';

/** What was typed in a form that was refused. */
export interface Draft {
  action: Decision;
  text: string;
  mayRedact: boolean;
}

interface Choice {
  task: Task;
  action: Decision;
  children: Child;
}

export function fieldsFor({ revision }: Task, action: Decision): FormFields {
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
    <Action to={taskPath(task.id)} fields={{ ...fieldsFor(task, action), ...more }} look={look}>
      {children}
    </Action>
  );
}

/** It has no `maxlength`, which would cut a pasted text short without a word. */
export function Written({
  task,
  action,
  label,
  draft,
  children,
}: Choice & { label: string; draft?: Draft }): JSX.Element {
  const id = `${action}-${task.id}-${task.revision}`;
  const own = draft?.action === action ? draft : undefined;
  return (
    <Form id={id} to={taskPath(task.id)} answers={`revision-${task.revision}`} look="written">
      <HiddenFields fields={fieldsFor(task, action)} />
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
export function Folded({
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
export function Drop({ task }: { task: Task }): JSX.Element {
  return (
    <Folded title="Drop…">
      <div class="written">
        <p>
          A dropped task cannot be reopened. Its subtasks that nobody has begun are dropped too, and any task
          that depends on it comes to you for review.
        </p>
        <Choice task={task} action="drop" look="danger">
          Drop for good
        </Choice>
      </div>
    </Folded>
  );
}
