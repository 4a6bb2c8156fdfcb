// The forms for a bell or an alert channel: choosing its kind, and its fields.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Heading } from '../../../console/components.tsx';
import { Field, type FormFields, HiddenFields, TextArea } from '../../../console/forms.tsx';
import { useLanguage, useMessages } from '../../../console/language.ts';
import type { Message } from '../../../platform/messages.ts';
import { describeFields, type FieldDescription, type FieldSchemas, type TypedFields } from '../fields.ts';
import { FIELD_WORDS, formMessages } from './messages.ts';

/** What the owner reads of one kind of bell or channel. */
export interface KindWords {
  name: Message;
  about: Message;
  /** Where to find its URL. */
  url: Message;
}

/** Gives the function that renders a form's page under the list at `path`. Such a page gets no live updates. */
export function formPageRenderer(path: string, listTitle: Message) {
  return (c: Context, title: string, lead: string | undefined, content: Child) =>
    c.render(
      <>
        <Heading title={title} lead={lead} up={[path, listTitle[c.var.language]]} />
        {content}
      </>,
      { title, live: false },
    );
}

interface KindFormProps {
  to: string;
  hidden: FormFields;
  kinds: Record<string, KindWords>;
  children?: Child;
}

/** Leads to `to`, with `kind` in the query. */
export function KindForm({ to, hidden, kinds, children }: KindFormProps): JSX.Element {
  const [t, language] = [useMessages(formMessages), useLanguage()];
  return (
    <form class="card form" action={to}>
      <HiddenFields fields={hidden} />
      {children}
      <fieldset class="kinds">
        <legend>{t.kind}</legend>
        {Object.entries(kinds).map(([kind, { name, about }]) => (
          <label class="check">
            <input type="radio" name="kind" value={kind} required />
            <span>
              {name[language]}
              <small>{about[language]}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <div class="actions">
        <button type="submit" class="primary">
          {t.next}
        </button>
      </div>
    </form>
  );
}

interface EntryFormProps {
  to: string;
  hidden: FormFields;
  schemas: FieldSchemas;
  /** What was typed, or else the entry's values that are not secret. */
  fields: FormFields;
  /** The names of the secrets that the entry has. */
  stored?: string[];
  urlHint?: Message;
  submit: string;
}

/**
 * For a page without live updates. It is no DraftForm, which would keep its markup in the browser's history: after a
 * refusal that holds the secrets just typed, since some services show a token only once.
 */
export function EntryForm({
  to,
  hidden,
  schemas,
  fields,
  stored = [],
  urlHint,
  submit,
}: EntryFormProps): JSX.Element {
  const all = describeFields(schemas);
  const further = all.filter(({ required, secret }) => !required && !secret);
  const render = (field: FieldDescription) => (
    <EntryField
      field={field}
      fields={fields}
      isStored={stored.includes(field.name)}
      hint={field.name === 'url' ? urlHint : undefined}
    />
  );
  return (
    <form class="card form" method="post" action={to} autocomplete="off">
      <HiddenFields fields={hidden} />
      {all.filter((field) => !further.includes(field)).map(render)}
      {further.length > 0 && (
        <details open={further.some(({ name }) => fields[name])}>
          <summary>{useMessages(formMessages).more}</summary>
          <div class="further-fields">{further.map(render)}</div>
        </details>
      )}
      <small>{useMessages(formMessages).secretsKept}</small>
      <div class="actions">
        <button type="submit" class="primary">
          {submit}
        </button>
      </div>
    </form>
  );
}

/** Takes only the kind's own fields from a posted EntryForm. */
export function typedFields(posted: FormFields, schemas: FieldSchemas = {}): TypedFields {
  return Object.fromEntries(
    Object.keys(schemas).map((name) => [
      name,
      posted[`clear_${name}`] && !posted[name] ? null : posted[name],
    ]),
  );
}

/** The console's page to go to afterwards, if the query or the form names one. */
export function nextPage({ next }: FormFields): string | undefined {
  return next && /^\/(?!\/)[\w/.?=&#%-]*$/.test(next) ? next : undefined;
}

interface EntryFieldProps {
  field: FieldDescription;
  fields: FormFields;
  isStored: boolean;
  hint?: Message;
}

function EntryField({ field, fields, isStored, hint }: EntryFieldProps): JSX.Element {
  const [t, language] = [useMessages(formMessages), useLanguage()];
  const { name, required, secret, fallback } = field;
  const words = FIELD_WORDS[name];
  const label = words?.label[language] ?? name;
  const shared = {
    id: name,
    name,
    placeholder: isStored ? t.stored : fallback,
    required: required && !isStored,
    'aria-describedby': `${name}-hint`,
  };
  return (
    <Field id={name} label={secret && !required ? t.optional(label) : label}>
      {name === 'text' ? (
        <TextArea {...shared} rows={2} text={fields[name]} />
      ) : (
        <input
          {...shared}
          value={fields[name]}
          inputmode={words?.keyboard}
          autocapitalize="none"
          spellcheck={false}
          data-secret={secret || undefined}
        />
      )}
      <small id={`${name}-hint`}>{(hint ?? words?.hint)?.[language]}</small>
      {isStored && !required && (
        <label class="check">
          <input type="checkbox" name={`clear_${name}`} checked={`clear_${name}` in fields} />
          {t.clear(label)}
        </label>
      )}
    </Field>
  );
}
