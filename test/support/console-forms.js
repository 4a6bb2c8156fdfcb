// Buttons and forms of the console in Chromium.

import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../src/platform/clock.ts';
import { plainPathOf, pressAndDrop, setAnimationRate, useConsolePages } from './console-page.js';
import { startRelay } from './relay.js';

/** Like `useConsolePages`, for tests that need not wait for the click guard. */
export function useQuickConsolePages() {
  const open = useConsolePages();
  return async (relay, options) => {
    const page = await open(relay, options);
    await setAnimationRate(page, 100);
    return page;
  };
}

export const button = (within, name) => within.getByRole('button', { name, exact: true });

/** The paths that the page posts to from now on. */
export function postsOf(page) {
  const posts = [];
  page.on('request', (request) => request.method() === 'POST' && posts.push(plainPathOf(request.url())));
  return posts;
}

export async function covers(control, [x, y]) {
  const box = await control.boundingBox();
  return box.x < x && x < box.x + box.width && box.y < y && y < box.y + box.height;
}

export const answerBox = (page) => page.getByLabel('Your answer');

const notices = (page) => page.getByRole('status').or(page.getByRole('alert'));

export async function press(page, name) {
  await Promise.all([page.waitForEvent('load'), button(page, name).click()]);
  return notices(page).last().innerText();
}

/**
 * Declares the tests that every form which makes something must pass. `start` gives the path of its page, and `made`
 * the text of what it has made.
 */
export function testRepeatedPosts(open, { start, label, submit, made }) {
  async function openForm(options) {
    const relay = await startRelay();
    const [page, path] = [await open(relay, options), await start(relay)];
    await page.goto(path);
    const field = page.getByLabel(label);
    await field.fill('Yes');
    return { relay, page, path, field, made: () => made(relay) };
  }

  describe.each([true, false])('with JavaScript: %s', (javaScriptEnabled) => {
    test('Send, Back, Send makes one; other words after Back make another', async () => {
      const { page, field, made } = await openForm({ javaScriptEnabled });
      await press(page, submit);
      await page.goBack();
      await press(page, submit);
      expect(await made()).toEqual(['Yes']);
      expect(await notices(page).allInnerTexts()).toContainEqual(expect.stringContaining('already'));

      await page.goBack();
      await field.fill('No, wait');
      await press(page, submit);
      expect(await made()).toEqual(['Yes', 'No, wait']);
    });

    test.each([true, false])('one is made after a dropped connection (arrived: %s)', async (arrives) => {
      const { page, made } = await openForm({ javaScriptEnabled });
      await pressAndDrop(page, button(page, submit), { arrives });
      expect(await made()).toEqual(arrives ? ['Yes'] : []);
      await page.goBack();
      await press(page, submit);
      expect(await made()).toEqual(['Yes']);
    });

    test('the same words in a fresh form can be sent on purpose', async () => {
      const { relay, page, path, field, made } = await openForm({ javaScriptEnabled });
      await press(page, submit);
      await relay.advance(2 * MINUTE);
      await page.goto('/');
      await page.goto(path);
      await field.fill('Yes');
      await press(page, submit);
      if (!javaScriptEnabled) await press(page, submit);
      expect(await made()).toEqual(['Yes', 'Yes']);
    });
  });
}
