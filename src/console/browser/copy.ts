// The button of a `CopyText`. It is hidden where this script does not run.

export function enableCopyButtons(): void {
  document.documentElement.classList.add('scripted');
  addEventListener('click', ({ target }) => {
    const button = (target as Element).closest<HTMLElement>('[data-copied]');
    if (!button?.previousElementSibling) return;
    getSelection()?.selectAllChildren(button.previousElementSibling);
    // Not navigator.clipboard, which a browser withholds over plain HTTP.
    if (document.execCommand('copy')) button.textContent = button.dataset.copied ?? '';
  });
}
