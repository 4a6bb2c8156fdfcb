// The owner's form for editing and reassigning a task. After a refusal it is shown again with the typed values.

import type { Context } from 'hono';
import { Heading } from '../../../../console/components.tsx';
import {
  DraftForm,
  type FormFields,
  HiddenFields,
  nonEmptyFields,
  readForm,
  redirectWithFlash,
} from '../../../../console/forms.tsx';
import type { TimeZone } from '../../../../console/time.tsx';
import type { Relay } from '../../../../platform/context.ts';
import { HTTP_STATUS, type Refusal } from '../../../../platform/errors.ts';
import { translate } from '../../../../platform/messages.ts';
import { logRefusal } from '../../../../relay/access/refusal-log.ts';
import { mayRedact, RefusalBanner } from '../../../../relay/mail/console/refusal-banner.tsx';
import { ownerAsCaller } from '../../../../relay/mail/console/write-page.tsx';
import { handleUpdateTask } from '../../actions/update.ts';
import { EDITABLE_FIELDS } from '../../fields.ts';
import { readBoard } from '../../store/read-write.ts';
import type { Task } from '../../task.ts';
import { updateTask } from '../../tools.ts';
import { listAssignees, taskPath } from '../components.tsx';
import { ACTION_REFUSALS } from '../task/messages.ts';
import { withWarnings } from '../task/post-action.tsx';
import { EditableFields } from './fields.tsx';
import { FIELD_LABELS, messages } from './messages.ts';
import { createFormParser, parseDates, toWallTime } from './parse.ts';

const parseUpdate = createFormParser(updateTask.input);

export async function editTaskPage(
  relay: Relay,
  c: Context,
  id: string,
  refused?: { changes: FormFields; refusal: Refusal },
): Promise<Response> {
  const { zone, language } = c.var;
  const t = translate(messages, language);
  const task = await readBoard(relay, (reader) => reader.task(id));
  const stored = toFormFields(task, zone);
  const shown = new URLSearchParams(stored).toString();
  return c.render(
    <div class="reading">
      <Heading title={t.editTask} lead={t.editLead} up={[taskPath(id), task.title]} />
      {refused && (
        <RefusalBanner
          refusal={refused.refusal}
          wording={translate(ACTION_REFUSALS, language)}
          labels={translate(FIELD_LABELS, language)}
        />
      )}
      <DraftForm id={`edit-${task.revision}`} to={`${taskPath(id)}/edit`}>
        <HiddenFields fields={{ revision: String(task.revision), shown }} />
        <EditableFields
          draft={{ ...stored, ...refused?.changes }}
          agents={await listAssignees(relay.store.db)}
        />
        <div class="actions">
          <button type="submit" class="primary">
            {t.save}
          </button>
          {mayRedact(relay, refused?.refusal) && (
            <button type="submit" name="redact" value="true">
              {t.saveRedacted}
            </button>
          )}
        </div>
      </DraftForm>
    </div>,
    { title: t.editTask, live: false },
  );
}

/** As a browser posts them back if they are left alone. */
function toFormFields(
  { title, description = '', assignee = '', priority = 'normal', due_at, not_before }: Task,
  zone: TimeZone,
): Record<string, string> {
  return {
    title: title.replace(/[\r\n]+/g, ' '),
    description: description.replace(/\r\n?/g, '\n'),
    assignee,
    priority,
    due_at: due_at ? toWallTime(due_at, zone).slice(0, 10) : '',
    not_before: not_before ? toWallTime(not_before, zone) : '',
  };
}

export async function postEditTask(relay: Relay, c: Context, id: string): Promise<Response> {
  const { zone, language } = c.var;
  const t = translate(messages, language);
  const fields = await readForm(c);
  const shown = Object.fromEntries(new URLSearchParams(fields.shown));
  // Only what the owner changed is sent or shown again: another may have edited the other fields since, and the form
  // is coarser than the task, whose due date may have a time of day.
  const changed = EDITABLE_FIELDS.filter(
    (name) => fields[name] !== undefined && fields[name] !== shown[name],
  );
  if (changed.length === 0) return redirectWithFlash(c, t.unchanged, { to: taskPath(id) });
  const changes = Object.fromEntries(changed.map((name) => [name, fields[name]]));

  try {
    const typed = nonEmptyFields(changes);
    const edit = parseUpdate({
      ...typed,
      ...parseDates(typed, zone),
      id,
      title: changed.includes('title') ? fields.title : undefined,
      clear: changed.filter((name) => name !== 'title' && !typed[name]),
      redact: fields.redact,
    });
    // A form without a revision gives NaN, and so is refused as stale.
    const revision = Number.parseInt(fields.revision ?? '', 10);
    const task = await handleUpdateTask(relay, { ...edit, revision }, undefined, language);
    return redirectWithFlash(c, withWarnings(t.saved, task, language), { to: taskPath(id) });
  } catch (error) {
    const refusal = await logRefusal(relay, ownerAsCaller(c), updateTask.name, error);
    c.status(HTTP_STATUS[refusal.code]);
    return editTaskPage(relay, c, id, { changes, refusal });
  }
}
