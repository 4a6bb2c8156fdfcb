// A draft is what was typed in a form, together with the form's hidden fields, which say what it answers.
// The two stay together through live updates, Back and reloads. An empty form gets live updates.

import { drafts, morph } from './morph.ts';

/** Kept in the page's history entry, which Back returns to and a fresh visit does not. */
interface Saved {
  /** Makes a second Send from this entry a repeat of the first. */
  nonce: string;
  drafts: { id: string; html: string; values: Record<string, FormDataEntryValue> }[];
}

/** In sessionStorage: the drafts of a page's other forms, for the page that follows a button. */
const CARRIED = 'waxbell-drafts';

/** Each form as the server last rendered it, by id. */
const rendered = new Map<string, HTMLFormElement>();

export function keepDrafts(): void {
  // No crypto.randomUUID: a browser withholds it over plain HTTP.
  const saved: Saved = history.state ?? {
    nonce: crypto.getRandomValues(new Uint32Array(4)).join('-'),
    drafts: [],
  };
  const save = () => {
    const current = drafts().map(snapshot);
    if (current.length > 0 || history.state) history.replaceState({ ...saved, drafts: current }, '');
  };

  remember(document);
  for (const draft of [...takeCarried(), ...saved.drafts]) restore(draft);

  addEventListener('submit', ({ target }) => {
    const form = target as HTMLFormElement;
    const nonce = form.querySelector<HTMLInputElement>('[name=nonce]');
    if (nonce) nonce.value ||= saved.nonce;
    form.toggleAttribute('data-submitted', true);
    save();
    const others = drafts().filter((each) => each !== form);
    const carried = { from: location.href.split('#')[0], drafts: others.map(snapshot) };
    if (form.closest('main')) sessionStorage.setItem(CARRIED, JSON.stringify(carried));
  });
  // Safari limits how often the history may be written, so it is not at each keystroke.
  addEventListener('change', save);
  addEventListener('beforeunload', save);

  addEventListener('input', ({ target }) => {
    if (target instanceof HTMLTextAreaElement && target.value === '') refresh(target.form);
  });
  // To type over all of what was already sent is to begin a new draft.
  addEventListener('beforeinput', ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement) || !target.form?.matches('[data-submitted]')) return;
    if (target.selectionEnd - target.selectionStart < target.value.length) return;
    target.value = '';
    refresh(target.form);
  });
}

/** Call before morphing. If `fresh` lacks a draft's form, the draft is put into `fresh` at its old position. */
export function carryDrafts(fresh: Document): void {
  remember(fresh);
  for (const form of drafts().filter(({ id }) => !fresh.getElementById(id))) {
    const card = form.closest('article') ?? form;
    card.toggleAttribute('data-gone', true);
    // The letter may have gone because its text is now withheld.
    form.querySelector('q')?.remove();
    const list = card.parentElement?.closest('[id]');
    if (!list) continue;
    const freshList = fresh.getElementById(list.id);
    freshList?.insertBefore(card.cloneNode(true), freshList.children.item([...list.children].indexOf(card)));
  }
}

/** If the button's request failed, the next page may be any other, and the drafts are not for it. */
function takeCarried(): Saved['drafts'] {
  const carried = JSON.parse(sessionStorage.getItem(CARRIED) ?? '{}');
  sessionStorage.removeItem(CARRIED);
  return carried.from === document.referrer ? carried.drafts : [];
}

function remember(page: Document): void {
  for (const form of page.querySelectorAll('form[data-draft]')) {
    const blank = form.cloneNode(true) as HTMLFormElement;
    blank.reset();
    rendered.set(form.id, blank);
  }
}

/** Gives an emptied form the updates that were held back while it had a draft. */
function refresh(form: HTMLFormElement | null): void {
  const latest = form && rendered.get(form.id);
  // A form that came back refused is rendered with its text, which must not return.
  if (latest && !latest.querySelector('textarea')?.value) morph(form, latest);
}

function snapshot(form: HTMLFormElement): Saved['drafts'][number] {
  return { id: form.id, html: form.outerHTML, values: Object.fromEntries(new FormData(form)) };
}

function restore({ id, html, values }: Saved['drafts'][number]): void {
  const form = document.getElementById(id);
  if (!form) return;
  form.closest('details')?.toggleAttribute('open', true);
  form.outerHTML = html;
  for (const control of document.querySelectorAll<HTMLInputElement>(`#${id} :is(input, select, textarea)`)) {
    if (control.type === 'checkbox') control.checked = control.name in values;
    else control.value = String(values[control.name] ?? '');
  }
}
