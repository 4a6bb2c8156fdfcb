// Preserves drafts across live updates, Back and reloads. A draft is the text typed in a form, plus the form's hidden
// fields, which identify what it replies to. Live updates change only forms that hold no draft.

import { formsWithDrafts, morph } from './morph.ts';

/** Kept in the page's history entry, which Back returns to and a fresh visit does not. */
interface HistoryState {
  /** Part of the idempotency key, so that submitting again from this history entry creates no duplicate. */
  nonce: string;
  drafts: { id: string; html: string; values: (string | boolean)[] }[];
}

/** The sessionStorage key under which a submit passes the drafts of the page's other forms to the next page. */
const CARRIED_DRAFTS_KEY = 'waxbell-drafts';

/** Each form as the server last rendered it, by id. */
const rendered = new Map<string, HTMLFormElement>();

export function keepDrafts(): void {
  // No crypto.randomUUID: a browser withholds it over plain HTTP.
  const saved: HistoryState = history.state ?? {
    nonce: crypto.getRandomValues(new Uint32Array(4)).join('-'),
    drafts: [],
  };
  const save = () => {
    const current = formsWithDrafts().map(snapshot);
    if (current.length > 0 || history.state) history.replaceState({ ...saved, drafts: current }, '');
  };

  rememberRenderedForms(document);
  for (const draft of [...takeCarriedDrafts(), ...saved.drafts]) restore(draft);

  addEventListener('submit', ({ target }) => {
    const form = target as HTMLFormElement;
    const nonce = form.querySelector<HTMLInputElement>('[name=nonce]');
    if (nonce) nonce.value ||= saved.nonce;
    form.toggleAttribute('data-submitted', true);
    save();
    const others = formsWithDrafts().filter((each) => each !== form);
    const carried = { from: location.href.split('#')[0], drafts: others.map(snapshot) };
    if (form.closest('main')) sessionStorage.setItem(CARRIED_DRAFTS_KEY, JSON.stringify(carried));
  });
  // Not saved on each keystroke, because Safari rate-limits writes to the history.
  addEventListener('change', save);
  addEventListener('beforeunload', save);

  addEventListener('input', ({ target }) => {
    if (target instanceof HTMLTextAreaElement && target.value === '') applyDeferredUpdate(target.form);
  });
  // Replacing the whole text of a submitted form starts a new draft.
  addEventListener('beforeinput', ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement) || !target.form?.matches('[data-submitted]')) return;
    if (target.selectionEnd - target.selectionStart < target.value.length) return;
    target.value = '';
    applyDeferredUpdate(target.form);
  });
}

/** Call before morphing. If `fresh` lacks a draft's form, the draft is put into `fresh` at its old position. */
export function carryDrafts(fresh: Document): void {
  rememberRenderedForms(fresh);
  for (const form of formsWithDrafts().filter(({ id }) => !fresh.getElementById(id))) {
    const card = form.closest('article') ?? form;
    card.toggleAttribute('data-gone', true);
    // Drop the quoted letter: it may have disappeared because its text is now withheld.
    form.querySelector('q')?.remove();
    const list = card.parentElement?.closest('[id]');
    if (!list) continue;
    const freshList = fresh.getElementById(list.id);
    freshList?.insertBefore(card.cloneNode(true), freshList.children.item([...list.children].indexOf(card)));
  }
}

/**
 * Returns the drafts stored at the last submit, but only if this page came from it. After a failed submit, it may be
 * unrelated.
 */
function takeCarriedDrafts(): HistoryState['drafts'] {
  const carried = JSON.parse(sessionStorage.getItem(CARRIED_DRAFTS_KEY) ?? '{}');
  sessionStorage.removeItem(CARRIED_DRAFTS_KEY);
  return carried.from === document.referrer ? carried.drafts : [];
}

function rememberRenderedForms(page: Document): void {
  for (const form of page.querySelectorAll('form[data-draft]')) {
    const blank = form.cloneNode(true) as HTMLFormElement;
    blank.reset();
    rendered.set(form.id, blank);
  }
}

/** Gives an emptied form the updates that were held back while it had a draft. */
function applyDeferredUpdate(form: HTMLFormElement | null): void {
  const latest = form && rendered.get(form.id);
  // After a refusal the server renders the form with the submitted text, which must not reappear.
  if (latest && !latest.querySelector('textarea')?.value) morph(form, latest);
}

function snapshot(form: HTMLFormElement): HistoryState['drafts'][number] {
  const values = savedControls(form).map((control) =>
    isCheckable(control) ? control.checked : control.value,
  );
  return { id: form.id, html: form.outerHTML, values };
}

function restore({ id, html, values }: HistoryState['drafts'][number]): void {
  const form = document.getElementById(id);
  if (!form) return;
  form.closest('details')?.toggleAttribute('open', true);
  form.outerHTML = html;
  for (const [index, control] of savedControls(document.getElementById(id)).entries()) {
    if (isCheckable(control)) control.checked = values[index] === true;
    else control.value = String(values[index] ?? '');
  }
}

/** A script cannot restore a chosen file, and a secret must not be written to the browser's history. */
function savedControls(form: Element | null): HTMLInputElement[] {
  const selector = ':is(input, select, textarea):not([type=file], [type=password], [data-secret])';
  return [...(form?.querySelectorAll<HTMLInputElement>(selector) ?? [])];
}

function isCheckable({ type }: HTMLInputElement): boolean {
  return type === 'checkbox' || type === 'radio';
}
