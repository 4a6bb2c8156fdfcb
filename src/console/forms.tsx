// Form components, reading what was posted, and the redirect that follows a POST.

import { createHash } from 'node:crypto';
import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { readTextBody } from '../http/request.ts';
import { MINUTE } from '../platform/clock.ts';
import { randomText } from '../platform/ids.ts';
import { type Flash, setFlash } from './cookies.ts';
import { useMessages } from './language.ts';
import { messages } from './messages.ts';

/** Room for the largest letter, every byte of it percent-encoded. */
export const MAX_FORM_BYTES = 2 * 1024 * 1024;

export type FormFields = Record<string, string | undefined>;

export function HiddenFields({ fields }: { fields: FormFields }): JSX.Element {
  return (
    <>
      {Object.entries(fields).map(
        ([name, value]) => value !== undefined && <input type="hidden" name={name} value={value} />,
      )}
    </>
  );
}

interface PostButtonProps {
  to: string;
  fields?: FormFields;
  variant?: 'primary' | 'danger';
  /** For screen readers: distinguishes it from the same button in other rows. */
  about?: string;
  children: Child;
}

/**
 * A button that posts. Its DOM id comes from what it posts, so a live update replaces the element if that
 * changes.
 */
export function PostButton({ to, fields = {}, variant, about, children }: PostButtonProps): JSX.Element {
  return (
    <form id={digestOf([to, fields])} class="action" method="post" action={to}>
      <HiddenFields fields={fields} />
      <button type="submit" class={variant}>
        {children}
        {about && <span class="unseen"> {about}</span>}
      </button>
    </form>
  );
}

interface ConfirmButtonProps extends Omit<PostButtonProps, 'variant'> {
  /** What will happen, ending in a question. */
  question: Child;
  /** The label of the button that posts. */
  confirm: Child;
}

/** A button that asks before it posts. */
export function ConfirmButton({ question, confirm, children, ...post }: ConfirmButtonProps): JSX.Element {
  return (
    <details id={digestOf(['confirm', post])} class="confirm">
      <summary class="button">
        {children}
        {post.about && <span class="unseen"> {post.about}</span>}
      </summary>
      <p>{question}</p>
      <PostButton {...post} variant="danger">
        {confirm}
      </PostButton>
    </details>
  );
}

/**
 * The search field and filters above a list. Without `autocomplete="off"`, Back would restore what was last chosen in
 * them, and not what the list shows.
 */
export function FilterForm({ to, children }: { to: string; children: Child }): JSX.Element {
  return (
    <search>
      <form class="filters" action={to} autocomplete="off">
        {children}
      </form>
    </search>
  );
}

interface FormProps {
  id: string;
  to: string;
  /**
   * Identifies what the form replies to. It goes in the action's fragment, so that after Back the browser restores
   * typed text only into a form that replies to the same thing.
   */
  answers?: string;
  className?: string;
  hasFiles?: boolean;
  children: Child;
}

/**
 * A form with text input. The browser keeps its draft, under `to` and `id`, until a POST of it is accepted. While it holds
 * a draft, live updates change nothing in it. A secret field needs `type="password"` or `data-secret`, and is not kept.
 */
export function DraftForm({
  id,
  to,
  answers,
  className = 'card form',
  hasFiles,
  children,
}: FormProps): JSX.Element {
  const t = useMessages(messages);
  // The random query makes the action differ from the page's URL. Otherwise, if the POST fails, Chromium's error page
  // replaces the page's history entry, and the draft is lost.
  const action = `${to}?form=${randomText(8)}${answers ? `#for-${answers}` : ''}`;
  return (
    <form
      id={id}
      class={className}
      method="post"
      action={action}
      enctype={hasFiles ? 'multipart/form-data' : undefined}
      data-draft
    >
      <p class="restored">
        {t.draftRestored}
        <button type="button" data-discard>
          {t.discard}
        </button>
      </p>
      {children}
    </form>
  );
}

/**
 * The nonce for a form's idempotency key. The browser script fills it in and keeps it with the draft, so it is unchanged
 * after Back. The server cannot tell Back from a fresh visit, so without JavaScript it stays empty.
 */
export function NonceField({ draft }: { draft: FormFields }): JSX.Element {
  return <HiddenFields fields={{ nonce: draft.nonce ?? '' }} />;
}

/** The same for a form that is posted twice, and different if its fields, other than `redact`, were edited in between. */
export function formIdempotencyKey({ nonce = randomText(16), redact: _, ...typed }: FormFields): string {
  return digestOf([nonce, typed]);
}

/**
 * Without JavaScript a form has no nonce, so a duplicate posted over a minute later may be deliberate. In that case,
 * returns the fields with a new nonce, to show to the owner for confirmation.
 */
export function fieldsToConfirm(
  fields: FormFields,
  firstPostedAt: string,
  now: number,
): FormFields | undefined {
  const mayBeIntended = fields.nonce === '' && now - Date.parse(firstPostedAt) > MINUTE;
  return mayBeIntended ? { ...fields, nonce: randomText(16) } : undefined;
}

function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** A labelled field. The child must be an input with this `id`. */
export function Field({ id, label, children }: { id: string; label: Child; children: Child }): JSX.Element {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
    </div>
  );
}

/** HTML parsers drop a textarea's leading line break, so an extra one is added to preserve the text's own. */
export function TextArea({
  text = '',
  ...attributes
}: { text?: string } & JSX.IntrinsicElements['textarea']): JSX.Element {
  return <textarea dir="auto" {...attributes}>{`\n${text}`}</textarea>;
}

/**
 * Reads a posted form. The values of a repeated field, such as a group of checkboxes, are joined by commas. Browsers send
 * line breaks as CRLF, so they are converted back to \n.
 */
export async function readForm(c: Context): Promise<FormFields> {
  const fields = new URLSearchParams(await readTextBody(c, MAX_FORM_BYTES));
  return toFormFields(fields);
}

export function toFormFields(entries: Iterable<[string, string]>): FormFields {
  const fields = new Map<string, string>();
  for (const [name, value] of entries) {
    const text = value.replaceAll('\r\n', '\n');
    fields.set(name, fields.has(name) ? `${fields.get(name)},${text}` : text);
  }
  return Object.fromEntries(fields);
}

/** A browser posts empty fields too. */
export function nonEmptyFields(fields: FormFields): Record<string, string> {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
}

/** Ends a POST: shows `text` on the page at `to`, by default the page that posted. */
export function redirectWithFlash(
  c: Context,
  text: string,
  { to, tone = 'good' }: { to?: string; tone?: Flash['tone'] } = {},
): Response {
  setFlash(c, { tone, text });
  return c.redirect(to ?? referringPath(c), 303);
}

function referringPath({ req }: Context): string {
  const referrer = req.header('referer') ?? '';
  if (!URL.canParse(referrer)) return '/';
  const { pathname, search } = new URL(referrer);
  return pathname.replace(/^\/+/, '/') + search;
}
