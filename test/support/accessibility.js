// What axe, and a look at the width, find wrong with the page that a browser shows.

import axe from 'axe-core';

/** One line a problem. Folded parts are opened first, so that they are checked too. */
export async function accessibilityProblems(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    for (const details of document.querySelectorAll('details')) details.open = true;
    // Contrast cannot be judged while a button fades in.
    for (const animation of document.getAnimations()) animation.cancel();
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const problems = serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 160)}`);
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth > clientWidth ? [...problems, 'wider than the screen'] : problems;
  });
}
