// The entry point of the console's browser script. Every page also works without JavaScript.

import { redirectIfSignedIn, rememberBasePath } from './base-path.ts';
import { guardClicks } from './click-guard.ts';
import { enableCopyButtons } from './copy.ts';
import { keepDrafts } from './drafts.ts';
import { limitFileFields } from './files.ts';
import { moveFlashIntoView } from './flash.ts';
import { onKey } from './keyboard.ts';
import { startLiveUpdates } from './live.ts';
import { checkSeals } from './seals.ts';
import { continueSearch, scrollToSearchHit } from './search.ts';

/** A seal that cannot be fetched is tried again after the next update. */
function checkNewSeals(): void {
  checkSeals().catch(console.warn);
}

enableCopyButtons();

const frame = document.getElementById('frame');
if (frame) {
  rememberBasePath();
  keepDrafts();
  moveFlashIntoView();
  scrollToSearchHit();
  limitFileFields();
  guardClicks();
  addEventListener('keydown', onKey);
  void startLiveUpdates(frame, checkNewSeals);
  checkNewSeals();
} else {
  redirectIfSignedIn().catch(console.warn);
}

const hits = document.getElementById('hits');
if (hits) continueSearch(hits).catch(console.warn);

for (const filter of document.querySelectorAll<HTMLSelectElement>('search select'))
  filter.addEventListener('change', () => filter.form?.requestSubmit());

// Back can restore the filters as they were left, which is not what the list shows.
addEventListener('pageshow', ({ persisted }) => {
  if (persisted) for (const form of document.querySelectorAll<HTMLFormElement>('search form')) form.reset();
});
