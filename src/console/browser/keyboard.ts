// Keyboard shortcuts: j and k move between rows, Ctrl+Enter submits a form, and any other key activates the element
// that lists it in aria-keyshortcuts.

export function onKey(event: KeyboardEvent): void {
  const { target, ctrlKey, metaKey, altKey } = event;
  if (target instanceof HTMLTextAreaElement && event.key === 'Enter' && (ctrlKey || metaKey))
    target.form?.requestSubmit();
  const typing = target instanceof Element && target.matches('input, textarea, select');
  if (typing || ctrlKey || metaKey || altKey) return;

  const key = keyOf(event);
  const chosen = key === 'j' || key === 'k' ? adjacentRow(key === 'j' ? 1 : -1) : shortcutFor(key);
  if (!chosen) return;
  event.preventDefault();
  chosen.closest('details:not([open])')?.querySelector('summary')?.click();
  chosen.focus();
  if (chosen.matches('a[aria-keyshortcuts]')) chosen.click();
}

/** Under a layout that is not Latin, such as Thai, a key is identified by its position. */
function keyOf({ key, code }: KeyboardEvent): string {
  if (/^[ -~]+$/.test(key)) return key;
  return code === 'Slash' ? '/' : code.replace(/^Key/, '').toLowerCase();
}

/**
 * Finds a key's element in the selected row, or else outside all rows. If no row is selected, a field in any row also
 * matches.
 */
function shortcutFor(key: string): HTMLElement | null {
  const selector = `[aria-keyshortcuts="${CSS.escape(key)}"]`;
  // A row that has the focus only because the URL's fragment names it does not count as selected.
  const row = document.activeElement?.closest('[data-row]:not(:target)');
  return (
    row?.querySelector<HTMLElement>(selector) ??
    document.querySelector<HTMLElement>(`${selector}:not([data-row] ${row ? '*' : 'a'})`)
  );
}

function adjacentRow(step: number): HTMLElement | undefined {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-row]')];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  return rows[at === -1 ? 0 : at + step];
}
