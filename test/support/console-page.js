// The owner at the console in Chromium.

import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from './browser.js';
import { linkTo } from './console.js';

/**
 * Starts one browser for a test file, and gives the function that opens a signed-in page in it.
 * A script that fails, a breach of the CSP or a request to elsewhere fails the test.
 */
export function useConsolePages() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser.close());

  return async (relay, options) => {
    const baseURL = relay.serve.private_url;
    const page = await browser.newPage({ baseURL, ...options });
    const troubles = [];
    page.on('pageerror', ({ message }) => troubles.push(message));
    page.on('console', (line) => /Content.Security.Policy/.test(line.text()) && troubles.push(line.text()));
    page.on('request', (request) => request.url().startsWith(baseURL) || troubles.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(troubles).toEqual([]);
    });
    await signIn(page, relay);
    return page;
  };
}

/** From here on, `page.goto` takes a plain path to be under the console's base path. */
export async function signIn(page, relay) {
  const goto = page.goto.bind(page);
  await goto(await linkTo(relay));
  const base = page.url().replace(/\/$/, '');
  page.goto = (url, options) => goto(url.startsWith('/') ? base + url : url, options);
}

export function plainPathOf(url) {
  return new URL(url).pathname.replace(/^\/[^/]+/, '');
}

/** Presses a button, and drops the connection before or after the relay has had the form. */
export async function pressAndDrop(page, button, { arrives }) {
  await page.route('**/*', async (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    if (arrives) await page.context().request.fetch(route.request(), { maxRedirects: 0 });
    return route.abort('connectionreset');
  });
  const failed = page.waitForEvent('framenavigated', (frame) => frame.url().startsWith('chrome-error:'));
  await Promise.all([failed, button.click()]);
  await page.waitForLoadState();
  await page.unrouteAll({ behavior: 'wait' });
}

export async function setAnimationRate(page, playbackRate) {
  const session = await page.context().newCDPSession(page);
  await session.send('Animation.enable');
  await session.send('Animation.setPlaybackRate', { playbackRate });
  return session;
}

/** Stops the clock of the page's animations, so that what a test does next is "at once" on any machine. */
export async function stopAnimations(page) {
  const session = await setAnimationRate(page, 0);
  return () => session.send('Animation.setPlaybackRate', { playbackRate: 1 });
}

/** Waits until a control takes clicks, and gives the point at its middle. */
export async function pointAt(control) {
  await control.click({ trial: true });
  // Playwright scrolls while it waits, and the next page will open at its top.
  await control.evaluate(() => scrollTo(0, 0));
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}
