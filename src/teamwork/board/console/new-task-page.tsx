// The owner's form for adding a task. After a refusal it is shown again with the typed values.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Heading } from '../../../console/components.tsx';
import {
  DraftForm,
  Field,
  type FormFields,
  fieldsToConfirm,
  formIdempotencyKey,
  NonceField,
  nonEmptyFields,
  readForm,
  redirectWithFlash,
  TextArea,
} from '../../../console/forms.tsx';
import type { Relay } from '../../../platform/context.ts';
import { HTTP_STATUS, type Refusal } from '../../../platform/errors.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import { logRefusal } from '../../../relay/access/refusal-log.ts';
import {
  mayRedact,
  RefusalBanner,
  type RefusalWording,
} from '../../../relay/mail/console/refusal-banner.tsx';
import { ownerAsCaller } from '../../../relay/mail/console/write-page.tsx';
import { handleCreateTask } from '../actions/create.ts';
import { PRIORITIES } from '../fields.ts';
import { projectSettings } from '../settings.ts';
import { createTask } from '../tools.ts';
import { listAssignees, SelectOptions, taskPath } from './components.tsx';
import { withWarnings } from './task/post-action.tsx';

const parseRequest = createArgumentParser(createTask.input);

const LABELS = {
  title: 'Title',
  description: 'Description',
  assignee: 'Assignee',
  priority: 'Priority',
  due_at: 'Due by the end of',
  parent: 'Parent',
  depends_on: 'Depends on',
  required_labels: 'Required labels',
  kind: 'Kind of work',
  budget_usd: 'Budget in USD',
  project: 'Project',
};

const WORDING: RefusalWording = {
  leak_detected: 'Nothing was added: the task holds a secret or an internal address.',
  unknown_recipient: 'Nothing was added: there is no such agent.',
  not_found: 'Nothing was added: its parent, or a task that it depends on, does not exist.',
  unavailable: 'The relay could not finish this. Add it again as it is: it will not be added twice.',
};

/** The fields that few tasks need, which are collapsed while they are empty. */
const RARE_FIELDS = [
  'parent',
  'depends_on',
  'required_labels',
  'kind',
  'project',
  'budget_usd',
  'cross_vendor_review',
];

export async function postNewTask(relay: Relay, c: Context): Promise<Response> {
  const fields = await readForm(c);
  const { nonce: _, ...typed } = nonEmptyFields(fields);
  const items = (list?: string) => list?.match(/[^\s,]+/g) ?? undefined;
  const request = {
    ...typed,
    due_at: typed.due_at && c.var.zone.endOfDay(typed.due_at),
    depends_on: items(typed.depends_on),
    required_labels: items(typed.required_labels),
    idempotency_key: formIdempotencyKey(fields),
  };
  try {
    const task = await handleCreateTask(relay, parseRequest(request));
    const unconfirmed = task.duplicate && fieldsToConfirm(fields, task.created_at, relay.clock.now());
    if (unconfirmed) return newTaskPage(relay, c, unconfirmed, { repeats: task.id });
    const message = task.duplicate ? 'Added already, and not added again.' : 'Added.';
    return redirectWithFlash(c, withWarnings(message, task), { to: taskPath(task.id) });
  } catch (error) {
    const refusal = await logRefusal(relay, ownerAsCaller(c), createTask.name, error);
    c.status(HTTP_STATUS[refusal.code]);
    return newTaskPage(relay, c, fields, { refusal });
  }
}

export async function newTaskPage(
  relay: Relay,
  c: Context,
  draft: FormFields,
  { refusal, repeats }: { refusal?: Refusal; repeats?: string } = {},
): Promise<Response> {
  const agents = await listAssignees(relay.store.db);
  const projects = [...relay.settings.get(projectSettings).keys()];
  return c.render(
    <div class="reading">
      <Heading title="Add a task" lead="Agents are told that it is yours." up={['/board', 'Board']} />
      {refusal && <RefusalBanner refusal={refusal} wording={WORDING} labels={LABELS} />}
      {repeats && (
        <Banner tone="good">
          <a href={taskPath(repeats)}>This task</a> is already added. For a second like it, add it
          unconfirmed.
        </Banner>
      )}
      <DraftForm id="new-task" to="/board/new">
        <NonceField draft={draft} />
        <UsualFields draft={draft} agents={agents} />
        <RareFields draft={draft} projects={projects} />
        <div class="actions">
          <button type="submit" class="primary">
            Add the task
          </button>
          {mayRedact(relay, refusal) && (
            <button type="submit" name="redact" value="true">
              Add with those parts redacted
            </button>
          )}
        </div>
      </DraftForm>
    </div>,
    { title: 'Add a task' },
  );
}

function UsualFields({ draft, agents }: { draft: FormFields; agents: string[] }): JSX.Element {
  return (
    <>
      <InputField draft={draft} name="title" required />
      <Field id="description" label={LABELS.description}>
        <TextArea id="description" name="description" rows={6} text={draft.description} />
      </Field>
      <div class="fields">
        <Field id="assignee" label={LABELS.assignee}>
          <select id="assignee" name="assignee">
            <SelectOptions none="Anyone" of={agents} chosen={draft.assignee} />
          </select>
        </Field>
        <Field id="priority" label={LABELS.priority}>
          <select id="priority" name="priority">
            {PRIORITIES.map((priority) => (
              <option selected={priority === (draft.priority ?? 'normal')}>{priority}</option>
            ))}
          </select>
        </Field>
        <InputField draft={draft} name="due_at" type="date" />
      </div>
      <div>
        <Checkbox draft={draft} name="needs_plan">
          I approve a plan first
        </Checkbox>
        <Checkbox draft={draft} name="needs_review">
          I review the result
        </Checkbox>
      </div>
    </>
  );
}

function RareFields({ draft, projects }: { draft: FormFields; projects: string[] }): JSX.Element {
  return (
    <details open={RARE_FIELDS.some((name) => draft[name])}>
      <summary>Other tasks, workers and checks</summary>
      <div class="fields">
        <InputField draft={draft} name="parent" placeholder="task_…" />
        <InputField draft={draft} name="depends_on" placeholder="task_…, task_…" />
        <InputField draft={draft} name="required_labels" placeholder="linux, gpu" />
        <InputField draft={draft} name="kind" />
        <InputField draft={draft} name="budget_usd" inputmode="decimal" />
        {projects.length > 0 && (
          <Field id="project" label={LABELS.project}>
            <select id="project" name="project">
              <SelectOptions
                none={draft.parent ? "The parent's" : 'None'}
                of={projects}
                chosen={draft.project}
              />
            </select>
          </Field>
        )}
      </div>
      <Checkbox draft={draft} name="cross_vendor_review">
        Another vendor's agent reviews the commit
      </Checkbox>
      <small>A subtask inherits this from its parent, and the parent's project too.</small>
    </details>
  );
}

interface Input {
  draft: FormFields;
  name: string;
}

function InputField({
  draft,
  name,
  ...attributes
}: Input & { name: keyof typeof LABELS } & JSX.IntrinsicElements['input']): JSX.Element {
  return (
    <Field id={name} label={LABELS[name]}>
      <input id={name} name={name} value={draft[name]} dir="auto" {...attributes} />
    </Field>
  );
}

function Checkbox({ draft, name, children }: Input & { children: Child }): JSX.Element {
  return (
    <label class="checkbox">
      <input type="checkbox" name={name} value="true" checked={Boolean(draft[name])} />
      {children}
    </label>
  );
}
