// Keeps what is typed in a form until the relay has accepted it or the owner discards it: through live updates,
// reloads, other forms' submits, visits to other pages and network failures. Drafts are in sessionStorage, so they end
// with the tab.

import { type Draft, hasTypingToKeep, restoreDraft, toDraft } from './draft-snapshot.ts';
import { formsWithDrafts, morph } from './morph.ts';

const KEY_PREFIX = 'waxbell-draft ';

/** Each form as the server last rendered it, by id. */
const rendered = new Map<string, HTMLFormElement>();

export function keepDrafts(): void {
  forgetAcceptedDraft();
  rememberRenderedForms(document);
  for (const form of draftFormsIn(document)) restore(form);

  addEventListener('submit', ({ target }) => {
    const form = target as HTMLFormElement;
    if (form.id === 'sign-out') sessionStorage.clear();
    if (form.matches('[data-draft]')) saveSubmitted(form);
  });
  addEventListener('input', ({ target }) => {
    const form = draftFormOf(target);
    if (!form) return;
    if (target instanceof HTMLTextAreaElement && target.value === '') applyDeferredUpdate(form);
    save(form);
  });
  // Replacing the whole text of a submitted form starts a new draft.
  addEventListener('beforeinput', ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement) || !target.form?.matches('[data-submitted]')) return;
    if (target.selectionEnd - target.selectionStart < target.value.length) return;
    target.value = '';
    applyDeferredUpdate(target.form);
  });
  addEventListener('click', ({ target }) => {
    const form = draftFormOf((target as Element).closest('[data-discard]'));
    if (form) discard(form);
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

function draftFormsIn(page: Document): HTMLFormElement[] {
  return [...page.querySelectorAll<HTMLFormElement>('form[data-draft]')];
}

function draftFormOf(target: EventTarget | null): HTMLFormElement | null {
  return target instanceof Element ? target.closest('form[data-draft]') : null;
}

/** Not `form.action`, which a field named "action" hides. */
function actionOf(form: HTMLFormElement): URL {
  return new URL(form.getAttribute('action') ?? '', location.href);
}

/** The same on every page that shows the form. */
function keyOf(form: HTMLFormElement): string {
  return `${KEY_PREFIX}${actionOf(form).pathname} ${form.id}`;
}

function loadDraft(key: string): Draft | null {
  return JSON.parse(sessionStorage.getItem(key) ?? 'null');
}

function save(form: HTMLFormElement, postId?: string): void {
  if (hasTypingToKeep(form)) sessionStorage.setItem(keyOf(form), JSON.stringify(toDraft(form, postId)));
  else sessionStorage.removeItem(keyOf(form));
}

/**
 * The draft also goes into the page's history entry, where it outlasts being accepted. After Back the form then has its
 * nonce again, so submitting it a second time creates no duplicate.
 */
function saveSubmitted(form: HTMLFormElement): void {
  // No crypto.randomUUID: a browser withholds it over plain HTTP.
  const postId = crypto.getRandomValues(new Uint32Array(4)).join('-');
  const action = actionOf(form);
  action.searchParams.set('form', postId);
  form.setAttribute('action', action.href);
  form.toggleAttribute('data-submitted', true);
  const nonce = form.querySelector<HTMLInputElement>('[name=nonce]');
  if (nonce) nonce.value ||= postId;
  save(form, postId);
  history.replaceState({ [keyOf(form)]: toDraft(form, postId) }, '');
}

/** The relay names the last POST that it accepted in a cookie. */
function forgetAcceptedDraft(): void {
  const [, accepted] = /(?:^|; )waxbell_accepted=([^;]+)/.exec(document.cookie) ?? [];
  for (const key of Object.keys(sessionStorage).filter((each) => each.startsWith(KEY_PREFIX)))
    if (accepted && loadDraft(key)?.postId === accepted) sessionStorage.removeItem(key);
}

function restore(form: HTMLFormElement): void {
  const unsent = loadDraft(keyOf(form));
  const draft: Draft | undefined = unsent ?? history.state?.[keyOf(form)];
  if (!draft) return;
  // After a refusal the server has put the draft there itself, and there is no blank form for Discard to go back to.
  const isShown = toDraft(form).values === draft.values;
  const restored = restoreDraft(form, draft);
  restored.toggleAttribute('data-restored', unsent !== null && !isShown);
  restored.closest('details')?.toggleAttribute('open', true);
}

function discard(form: HTMLFormElement): void {
  sessionStorage.removeItem(keyOf(form));
  history.replaceState(null, '');
  form.replaceWith(rendered.get(form.id)?.cloneNode(true) ?? '');
}

function rememberRenderedForms(page: Document): void {
  for (const form of draftFormsIn(page)) {
    const blank = form.cloneNode(true) as HTMLFormElement;
    blank.reset();
    rendered.set(form.id, blank);
  }
}

/** Gives an emptied form the updates that were held back while it had a draft. */
function applyDeferredUpdate(form: HTMLFormElement): void {
  const latest = rendered.get(form.id);
  // After a refusal the server renders the form with the submitted text, which must not reappear.
  if (latest && !latest.querySelector('textarea')?.value) morph(form, latest.cloneNode(true) as Element);
}
