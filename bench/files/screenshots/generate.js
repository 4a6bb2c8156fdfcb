// Seeded screenshots, taken by Chromium. One in five is a JPEG, as a chat app would pass it on, and in one in eight
// the text is selected.

import { launchChromium } from '../../../test/support/browser.js';
import { random } from '../../leaks/sets/development/kit.js';
import { CONTENTS } from './contents.js';
import { stage } from './scenes.js';

const SCENES = Object.keys(CONTENTS);

/** Yields `count` screenshots with a secret and `count` without, as `{ name, bytes, secret, place }`. */
export async function* generateScreenshots({ seed, count, fonts }) {
  const browser = await launchChromium();
  const pages = new Map();
  const pageFor = async (screen) => {
    const { deviceScaleFactor, ...viewport } = screen;
    if (!pages.has(screen)) pages.set(screen, await browser.newPage({ viewport, deviceScaleFactor }));
    return pages.get(screen);
  };
  try {
    for (let index = 0; index < count; index++) {
      for (const kind of ['secret', 'decoy']) {
        const r = random(`${seed}/${kind}/${index}`);
        const scene = SCENES[index % SCENES.length];
        const { [kind]: choices, filler } = CONTENTS[scene];
        const shows = choices[Math.floor(index / SCENES.length) % choices.length](r);
        const others = r
          .shuffle(filler)
          .slice(0, 3)
          .map((write) => write(r));
        const { screen, html } = stage(scene, r.shuffle([shows, ...others]), r, fonts);
        const page = await pageFor(screen);
        await page.setContent(html);
        if (r.int(1, 8) === 1) await page.evaluate(() => getSelection().selectAllChildren(document.body));
        const format = r.int(1, 5) === 1 ? { type: 'jpeg', quality: 75 } : { type: 'png' };
        const name = `${scene}-${index}-${kind}@${screen.deviceScaleFactor}x.${format.type}`;
        yield {
          name,
          bytes: await page.screenshot(format),
          secret: kind === 'secret',
          place: String(shows),
        };
      }
    }
  } finally {
    await browser.close();
  }
}
