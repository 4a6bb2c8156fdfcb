// Finds the console's pages by following its links, so that a new page is found without being listed.

import { plainPathOf } from './console-page.js';

/** Pages that differ only in an id, an agent or the values of their query are of one kind. */
function kindOf(url) {
  const path = plainPathOf(url).replace(/\/[^/]*[\d_][^/]*/g, '/ID');
  const keys = [...new URL(url).searchParams.keys()].filter((key) => key !== 'agent');
  return [path || '/', ...keys].join(' ');
}

/** Shows one page of each kind in `page`, and yields the kind and its HTTP status. Files are passed over. */
export async function* crawlConsole(page) {
  await page.goto('/');
  const home = page.url().replace(/\/$/, '');
  const found = new Map([['/', page.url()]]);
  for (const [kind, url] of found) {
    const answer = await page.goto(url).catch((error) => {
      if (!error.message.includes('Download is starting')) throw error;
    });
    if (!answer?.headers()['content-type']?.startsWith('text/html')) continue;
    const links = await page
      .locator('a[href]')
      .evaluateAll((all) => all.map(({ href }) => href.split('#')[0]));
    for (const link of links)
      if (link.startsWith(home) && !found.has(kindOf(link))) found.set(kindOf(link), link);
    yield { kind, status: answer.status() };
  }
}
