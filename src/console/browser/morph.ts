// Brings a page up to date in place, so that focus, selection, scrolling and what was typed all stay.

import { Idiomorph } from 'idiomorph';

export function morph(shown: Element, fresh: Element): void {
  Idiomorph.morph(shown, fresh, {
    callbacks: {
      beforeNodeMorphed: (node) => !skipsMorph(node),
      beforeNodeRemoved: (node) => !(node instanceof Element && node.id === 'flash'),
      // Whether a <details> is open is left as the user set it.
      beforeAttributeUpdated: (name) => name !== 'open',
    },
  });
}

function skipsMorph(node: Node): boolean {
  if (node instanceof HTMLFormElement) return node.matches('[data-draft]') && hasDraft(node);
  return node instanceof Element && (node.matches('[data-keep]') || isEdited(node));
}

/** The forms that something has been entered in. */
export function formsWithDrafts(): HTMLFormElement[] {
  return [...document.querySelectorAll<HTMLFormElement>('form[data-draft]')].filter(hasDraft);
}

function hasDraft(form: HTMLFormElement): boolean {
  return [...form.elements].some(isEdited);
}

export function isEdited(control: Element): boolean {
  if (control instanceof HTMLTextAreaElement) return control.value !== '';
  if (control instanceof HTMLInputElement)
    return control.value !== control.defaultValue || control.checked !== control.defaultChecked;
  if (!(control instanceof HTMLSelectElement)) return false;
  const preset = [...control.options].findIndex(({ defaultSelected }) => defaultSelected);
  return control.selectedIndex !== Math.max(preset, 0);
}
