// Turns a form into a draft that can be stored, and back. A secret field is never part of a draft.

import { isEdited } from './morph.ts';

export interface Draft {
  /** The fields' names and values, as a query string. */
  values: string;
  /** The form's markup. Its hidden fields and its wording say what the draft replies to. */
  html: string;
  /** Identifies the POST that carried it, unless it has been edited since. */
  postId?: string;
}

const CONTROLS = ':is(input, select, textarea)[name]';
/** A script cannot restore a chosen file. */
const NEVER_KEPT = '[type=password], [data-secret], [type=file]';

export function hasTypingToKeep(form: HTMLFormElement): boolean {
  return keptControls(form).some(isEdited);
}

export function toDraft(form: HTMLFormElement, postId?: string): Draft {
  const copy = form.cloneNode(true) as HTMLFormElement;
  // After a refusal, the markup may hold what was typed.
  for (const control of copy.querySelectorAll<HTMLInputElement>(NEVER_KEPT)) control.defaultValue = '';
  // The quoted letter may be erased or withheld by the time that the draft is restored, so only its sender is kept.
  copy.querySelector('q')?.remove();
  const filled = keptControls(form).filter((control) => !isCheckable(control) || control.checked);
  return { values: toQuery(filled), html: copy.outerHTML, postId };
}

/** If the page's form now replies to something else, the draft's own form replaces it. Returns the one that is shown. */
export function restoreDraft(current: HTMLFormElement, { values, html, postId }: Draft): HTMLFormElement {
  const [saved = current] = new DOMParser().parseFromString(html, 'text/html').forms;
  const form = subjectOf(saved) === subjectOf(current) ? current : saved;
  if (form !== current) current.replaceWith(form);

  const fields = new URLSearchParams(values);
  for (const control of keptControls(form)) {
    if (isCheckable(control)) control.checked = fields.has(control.name, control.value);
    else control.value = fields.get(control.name) ?? control.value;
  }
  form.toggleAttribute('data-submitted', postId !== undefined);
  return form;
}

function subjectOf(form: HTMLFormElement): string {
  return toQuery(keptControls(form).filter(({ type, name }) => type === 'hidden' && name !== 'nonce'));
}

function keptControls(form: HTMLFormElement): HTMLInputElement[] {
  return [...form.querySelectorAll<HTMLInputElement>(`${CONTROLS}:not(${NEVER_KEPT})`)];
}

function toQuery(controls: HTMLInputElement[]): string {
  return new URLSearchParams(controls.map(({ name, value }) => [name, value])).toString();
}

function isCheckable({ type }: HTMLInputElement): boolean {
  return type === 'checkbox' || type === 'radio';
}
