// The browser's part of searching letters.

import { fetchPage } from './live.ts';

/** The match may be far down the letter that a search result has opened. */
export function scrollToSearchHit(): void {
  const card = document.getElementById(location.hash.slice(1))?.closest('article');
  const isFreshVisit =
    (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming)?.type === 'navigate';
  // The browser scrolls to the URL's fragment until the page has loaded.
  if (isFreshVisit)
    addEventListener('load', () => card?.querySelector('mark')?.scrollIntoView({ block: 'center' }));
}

/**
 * One request searches only a batch of the letters. This fetches the next batch until the page is full or the letters run
 * out, and adds what is found to the list.
 */
export async function continueSearch(hits: HTMLElement): Promise<void> {
  const list = hits.querySelector('ol');
  const nextLink = () => hits.querySelector<HTMLAnchorElement>('footer a');
  hits.ariaBusy = 'true';
  try {
    let link = nextLink();
    while (list && link && list.children.length < Number(hits.dataset.wanted)) {
      const more = (await fetchPage(link.href)).querySelector('#hits');
      if (!more) return;
      list.append(...more.querySelectorAll('li'));
      hits.querySelector('footer')?.replaceChildren(...more.querySelectorAll('footer > *'));
      link = nextLink();
    }
  } finally {
    hits.ariaBusy = null;
  }
}
