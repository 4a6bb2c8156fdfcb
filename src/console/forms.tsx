// Form components, reading what was posted, and the redirect that follows a POST.

import { createHash } from 'node:crypto';
import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { readTextBody } from '../http/request.ts';
import { MINUTE } from '../platform/clock.ts';
import { randomText } from '../platform/ids.ts';
import { type Flash, setFlash } from './cookies.ts';

/** Room for the largest letter, every byte of it percent-encoded. */
const MAX_FORM_BYTES = 2 * 1024 * 1024;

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

interface ActionProps {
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
export function PostButton({ to, fields = {}, variant, about, children }: ActionProps): JSX.Element {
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

interface FormProps {
  id: string;
  to: string;
  /** Names what it answers. After Back, a browser restores text only where the action's path and fragment match. */
  answers?: string;
  className?: string;
  children: Child;
}

/** A form to type in. While it holds a draft, browser/drafts.ts keeps it as it is, hidden fields and all. */
export function DraftForm({ id, to, answers, className = 'card form', children }: FormProps): JSX.Element {
  // Chromium's error page for a POST to the page's own URL takes that page's place in the history, draft and all.
  const action = `${to}?form=${randomText(8)}${answers ? `#for-${answers}` : ''}`;
  return (
    <form id={id} class={className} method="post" action={action} data-draft>
      {children}
    </form>
  );
}

/**
 * For a form that makes something. The script fills it in from the history entry, so it is the same after Back.
 * The server cannot tell Back from a fresh visit, so without the script it stays empty.
 */
export function NonceField({ draft }: { draft: FormFields }): JSX.Element {
  return <HiddenFields fields={{ nonce: draft.nonce ?? '' }} />;
}

/** A form that is posted twice makes one thing, while one that was edited in between makes another. */
export function formIdempotencyKey({ nonce = randomText(16), redact: _, ...typed }: FormFields): string {
  return digestOf([nonce, typed]);
}

/**
 * Without a nonce, a repeat of what was made a while ago may be intended.
 * This gives such a form a nonce, to go back to the owner for confirmation.
 */
export function fieldsToConfirm(fields: FormFields, madeAt: string, now: number): FormFields | undefined {
  const mayBeIntended = fields.nonce === '' && now - Date.parse(madeAt) > MINUTE;
  return mayBeIntended ? { ...fields, nonce: randomText(16) } : undefined;
}

function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** Its child is the input, which has `id`. */
export function Field({ id, label, children }: { id: string; label: Child; children: Child }): JSX.Element {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
    </div>
  );
}

/** HTML drops a line break that opens a textarea, so one is put there to be dropped. */
export function TextArea({
  text = '',
  ...attributes
}: { text?: string } & JSX.IntrinsicElements['textarea']): JSX.Element {
  return <textarea dir="auto" {...attributes}>{`\n${text}`}</textarea>;
}

/** A browser sends each line break as CRLF, which is not what was typed. */
export async function readForm(c: Context): Promise<FormFields> {
  const fields = new URLSearchParams(await readTextBody(c, MAX_FORM_BYTES));
  return Object.fromEntries([...fields].map(([name, value]) => [name, value.replaceAll('\r\n', '\n')]));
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
