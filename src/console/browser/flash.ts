// The flash says what a POST did. It stands in the page's flow, so it covers nothing, and goes when it may be out of date.

const MIN_SHOWN_MS = 4000;

/** A page that opens at a letter far down shows the flash above that letter. */
export function moveFlashIntoView(): void {
  const flash = document.getElementById('flash');
  const card = document.getElementById(location.hash.slice(1))?.closest('article');
  if (!flash?.hasChildNodes() || !card) return;
  card.before(flash);
  flash.scrollIntoView();
}

/** Makes a change to the page. If that changes what the page says, the flash is removed, unless it reports an error. */
export function changeAndExpireFlash(change: () => void): void {
  const flash = document.querySelector('#flash:not(:empty, [data-error])');
  const before = flash && statedText();
  change();
  if (flash && statedText() !== before)
    setTimeout(() => flash.replaceChildren(), MIN_SHOWN_MS - performance.now());
}

function statedText(): string | null {
  const main = document.getElementById('main')?.cloneNode(true) as HTMLElement;
  for (const time of main.querySelectorAll('time')) time.remove();
  return main.textContent;
}
