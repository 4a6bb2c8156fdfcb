// The fields that the forms for adding and editing a task share.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Field, type FormFields, TextArea } from '../../../../console/forms.tsx';
import { useMessages } from '../../../../console/language.ts';
import { LabelledOptions, SelectOptions } from '../components.tsx';
import { PRIORITY_LABELS } from '../messages.ts';
import { FIELD_LABELS, type FieldName, messages } from './messages.ts';

/** The children are further fields, which go beside the dates. */
export function EditableFields({
  draft,
  agents,
  children,
}: {
  draft: FormFields;
  agents: string[];
  children?: Child;
}): JSX.Element {
  const [t, labels] = [useMessages(messages), useMessages(FIELD_LABELS)];
  return (
    <>
      <InputField draft={draft} name="title" required />
      <Field id="description" label={labels.description}>
        <TextArea id="description" name="description" rows={6} text={draft.description} />
      </Field>
      <div class="fields">
        <SelectField name="assignee">
          <SelectOptions none={t.anyone} of={agents} chosen={draft.assignee} />
        </SelectField>
        <SelectField name="priority">
          <LabelledOptions of={PRIORITY_LABELS} chosen={draft.priority ?? 'normal'} />
        </SelectField>
        <InputField draft={draft} name="due_at" type="date" />
        <InputField draft={draft} name="not_before" type="datetime-local" />
        {children}
      </div>
    </>
  );
}

export function InputField({
  draft,
  name,
  ...attributes
}: { draft: FormFields; name: FieldName } & JSX.IntrinsicElements['input']): JSX.Element {
  return (
    <Field id={name} label={useMessages(FIELD_LABELS)[name]}>
      <input id={name} name={name} value={draft[name]} dir="auto" {...attributes} />
    </Field>
  );
}

export function SelectField({ name, children }: { name: FieldName; children: Child }): JSX.Element {
  return (
    <Field id={name} label={useMessages(FIELD_LABELS)[name]}>
      <select id={name} name={name}>
        {children}
      </select>
    </Field>
  );
}

export function Checkbox({
  draft,
  name,
  children,
}: {
  draft: FormFields;
  name: string;
  children: Child;
}): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" name={name} value="true" checked={Boolean(draft[name])} />
      {children}
    </label>
  );
}
