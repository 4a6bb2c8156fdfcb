// One request searches only a batch of the letters. This fetches the next batch until the page is full or
// the letters run out, and adds what is found to the list.

import { fetchPage } from './live.ts';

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
