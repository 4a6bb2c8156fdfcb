// One request searches only a share of the letters. This asks for the next share until the page is full or
// the letters run out, and adds what is found to the list.

import { pageAt } from './live.ts';

export async function searchOn(hits: HTMLElement): Promise<void> {
  const list = hits.querySelector('ol');
  const onward = () => hits.querySelector<HTMLAnchorElement>('footer a');
  hits.ariaBusy = 'true';
  try {
    for (
      let link = onward();
      list && link && list.children.length < Number(hits.dataset.wanted);
      link = onward()
    ) {
      const more = (await pageAt(link.href)).querySelector('#hits');
      if (!more) return;
      list.append(...more.querySelectorAll('li'));
      hits.querySelector('footer')?.replaceChildren(...more.querySelectorAll('footer > *'));
    }
  } finally {
    hits.ariaBusy = null;
  }
}
