// The owner's form for adding a task. After a refusal it is shown again with the typed values.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Banner, Heading } from '../../../../console/components.tsx';
import {
  DraftForm,
  type FormFields,
  fieldsToConfirm,
  formIdempotencyKey,
  NonceField,
  nonEmptyFields,
  readForm,
  redirectWithFlash,
} from '../../../../console/forms.tsx';
import { useMessages } from '../../../../console/language.ts';
import type { Relay } from '../../../../platform/context.ts';
import { HTTP_STATUS, type Refusal } from '../../../../platform/errors.ts';
import { translate } from '../../../../platform/messages.ts';
import { logRefusal } from '../../../../relay/access/refusal-log.ts';
import { mayRedact, RefusalBanner } from '../../../../relay/mail/console/refusal-banner.tsx';
import { ownerAsCaller } from '../../../../relay/mail/console/write-page.tsx';
import { handleCreateTask } from '../../actions/create.ts';
import { projectSettings } from '../../settings.ts';
import { createTask } from '../../tools.ts';
import { LabelledOptions, listAssignees, SelectOptions, taskPath } from '../components.tsx';
import { messages as boardMessages } from '../messages.ts';
import { withWarnings } from '../task/post-action.tsx';
import { Checkbox, EditableFields, InputField, SelectField } from './fields.tsx';
import { FIELD_LABELS, messages, NEW_TASK_REFUSALS, REPEAT_LABELS } from './messages.ts';
import { createFormParser, parseDates, parseRepeat } from './parse.ts';

const parseRequest = createFormParser(createTask.input);

/** The fields that few tasks need, which are collapsed while they are empty. */
const RARE_FIELDS = [
  'repeat',
  'parent',
  'depends_on',
  'required_labels',
  'kind',
  'project',
  'budget_usd',
  'cross_vendor_review',
];

export async function postNewTask(relay: Relay, c: Context): Promise<Response> {
  const t = translate(messages, c.var.language);
  const fields = await readForm(c);
  const { nonce: _, ...typed } = nonEmptyFields(fields);
  const items = (list?: string) => list?.match(/[^\s,]+/g) ?? undefined;
  const { zone, language } = c.var;
  try {
    const request = parseRequest({
      ...typed,
      ...parseDates(typed, zone),
      ...parseRepeat(typed, zone),
      depends_on: items(typed.depends_on),
      required_labels: items(typed.required_labels),
      idempotency_key: formIdempotencyKey(fields),
    });
    const task = await handleCreateTask(relay, request, undefined, language);
    const unconfirmed = task.duplicate && fieldsToConfirm(fields, task.created_at, relay.clock.now());
    if (unconfirmed) return newTaskPage(relay, c, unconfirmed, { repeats: task.id });
    const message = task.duplicate ? t.addedBefore : t.added;
    return redirectWithFlash(c, withWarnings(message, task, language), { to: taskPath(task.id) });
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
  const t = translate(messages, c.var.language);
  const { addTask, board } = translate(boardMessages, c.var.language);
  const agents = await listAssignees(relay.store.db);
  const projects = [...relay.settings.get(projectSettings).keys()];
  return c.render(
    <div class="reading">
      <Heading title={addTask} lead={t.lead} up={['/board', board]} />
      {refusal && (
        <RefusalBanner
          refusal={refusal}
          wording={translate(NEW_TASK_REFUSALS, c.var.language)}
          labels={translate(FIELD_LABELS, c.var.language)}
        />
      )}
      {repeats && (
        <Banner tone="good">
          <a href={taskPath(repeats)}>{t.alreadyAdded}</a> {t.addAgain}
        </Banner>
      )}
      <DraftForm id="new-task" to="/board/new">
        <NonceField draft={draft} />
        <UsualFields draft={draft} agents={agents} />
        <RareFields draft={draft} projects={projects} />
        <div class="actions">
          <button type="submit" class="primary">
            {t.add}
          </button>
          {mayRedact(relay, refusal) && (
            <button type="submit" name="redact" value="true">
              {t.addRedacted}
            </button>
          )}
        </div>
      </DraftForm>
    </div>,
    { title: addTask },
  );
}

function UsualFields({ draft, agents }: { draft: FormFields; agents: string[] }): JSX.Element {
  const t = useMessages(messages);
  return (
    <>
      <EditableFields draft={draft} agents={agents}>
        <SelectField name="every">
          <LabelledOptions of={REPEAT_LABELS} chosen={draft.every} />
        </SelectField>
      </EditableFields>
      <div>
        <Checkbox draft={draft} name="needs_plan">
          {t.needsPlan}
        </Checkbox>
        <Checkbox draft={draft} name="needs_review">
          {t.needsReview}
        </Checkbox>
      </div>
    </>
  );
}

function RareFields({ draft, projects }: { draft: FormFields; projects: string[] }): JSX.Element {
  const t = useMessages(messages);
  return (
    <details open={RARE_FIELDS.some((name) => draft[name])}>
      <summary>{t.more}</summary>
      <div class="fields">
        <InputField draft={draft} name="parent" placeholder="task_…" />
        <InputField draft={draft} name="depends_on" placeholder="task_…, task_…" />
        <InputField draft={draft} name="required_labels" placeholder="linux, gpu" />
        <InputField draft={draft} name="kind" />
        <InputField draft={draft} name="budget_usd" inputmode="decimal" />
        <InputField draft={draft} name="repeat" placeholder="0 9 * * 1" />
        {projects.length > 0 && (
          <SelectField name="project">
            <SelectOptions
              none={draft.parent ? t.parentsProject : t.none}
              of={projects}
              chosen={draft.project}
            />
          </SelectField>
        )}
      </div>
      <Checkbox draft={draft} name="cross_vendor_review">
        {t.crossVendor}
      </Checkbox>
      <small>{t.inherits}</small>
    </details>
  );
}
