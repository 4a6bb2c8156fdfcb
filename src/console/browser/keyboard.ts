// The keyboard: j and k move among rows, a key goes to whatever declares it in aria-keyshortcuts, and
// Ctrl+Enter sends a form.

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

/** In the selected row, or else in no row. With none selected, a field in any row will do. */
function shortcutFor(key: string): HTMLElement | null {
  const declares = `[aria-keyshortcuts="${CSS.escape(key)}"]`;
  // The row that the URL's fragment names has the focus without the owner having selected it.
  const row = document.activeElement?.closest('[data-row]:not(:target)');
  return (
    row?.querySelector<HTMLElement>(declares) ??
    document.querySelector<HTMLElement>(`${declares}:not([data-row] ${row ? '*' : 'a'})`)
  );
}

function adjacentRow(step: number): HTMLElement | undefined {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-row]')];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  return rows[at === -1 ? 0 : at + step];
}
