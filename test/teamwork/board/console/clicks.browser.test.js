import { expect, test } from 'vitest';
import { button, covers, postsOf } from '../../../support/console-forms.js';
import { pointAt, stopAnimations, useConsolePages } from '../../../support/console-page.js';
import { startBoard } from '../../support/board.js';

const open = useConsolePages();

const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

/** Three reviews that look alike, so that each card's buttons take the place of those before it. */
async function openInbox(options) {
  const board = await startBoard();
  const ids = [];
  for (const title of ['One', 'Two', 'Six'])
    ids.push((await board.muse.finish({ title, needs_review: true })).id);
  const page = await open(board.relay, options);
  const cards = ids.map((id) => page.locator(`article[id^="pending-${id}"]`));
  const statuses = () => Promise.all(ids.map(async (id) => (await board.muse.getTask({ id })).status));
  await page.goto('/board/inbox');
  return { ...board, page, ids, cards, statuses };
}

test.each([
  ['a double click', {}, (page, point) => page.mouse.click(...point)],
  ['a double tap', PHONE, (page, point) => page.touchscreen.tap(...point)],
  [
    'a double click without JavaScript',
    { javaScriptEnabled: false },
    (page, point) => page.mouse.click(...point),
  ],
])('%s on Accept decides one card, though the next page has loaded in between', async (_, options, hit) => {
  const { page, cards, statuses } = await openInbox(options);
  // The message about this one moves the cards down, as it will after the next.
  await button(cards[0], 'Later').click();
  await page.getByText('Put off.').waitFor();
  const point = await pointAt(button(cards[1], 'Accept'));
  const resume = await stopAnimations(page);
  await Promise.all([page.waitForEvent('load'), hit(page, point)]);
  expect(await covers(button(cards[2], 'Accept'), point)).toBe(true);
  await hit(page, point);

  await resume();
  await pointAt(button(cards[2], 'Accept'));
  expect(await statuses()).toEqual(['later', 'done', 'review']);
  await Promise.all([page.waitForEvent('load'), button(cards[2], 'Accept').click()]);
  expect(await statuses()).toEqual(['later', 'done', 'done']);
});

test.each(['Accept', 'Drop the task'])('%s takes no click as a live update slides it in', async (name) => {
  const { page, owner, ids, cards } = await openInbox({ viewport: { width: 1280, height: 2000 } });
  if (name !== 'Accept') for (const card of cards) await card.getByText('Drop…').click();
  const point = await pointAt(button(cards[0], name));
  const [posts, resume] = [postsOf(page), await stopAnimations(page)];
  await owner(ids[0], 'accept');
  await cards[0].waitFor({ state: 'detached' });
  expect(await covers(button(cards[1], name), point)).toBe(true);
  await page.mouse.click(...point);

  await resume();
  await button(cards[2], 'Later').click();
  await page.getByText('Put off.').waitFor();
  expect(posts).toEqual([`/board/${ids[2]}`]);
});

test('a double click within one page is sent once, and reports what was done', async () => {
  const { page, cards, statuses } = await openInbox();
  const posts = postsOf(page);
  await button(cards[0], 'Accept').dblclick();
  await page.getByText('Accepted. The task is done.').waitFor();
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  expect([posts.length, await statuses()]).toEqual([1, ['done', 'review', 'review']]);
});

test('a live update that leaves a button where it is does not hold it back', async () => {
  const { page, owner, ids, cards, statuses } = await openInbox();
  const point = await pointAt(button(cards[0], 'Accept'));
  await stopAnimations(page);
  await owner(ids[2], 'later');
  await cards[2].waitFor({ state: 'detached' });
  await page.mouse.click(...point);
  await page.getByText('Accepted.').waitFor();
  expect(await statuses()).toEqual(['done', 'review', 'later']);
});

test('a tap whose answer is late is repeated, and reports what was done', async () => {
  const { page, cards, statuses } = await openInbox({ javaScriptEnabled: false });
  // With 204 the browser stays on the page, as it does while it waits.
  const withholdAnswer = async (route) => {
    await route.fetch({ maxRedirects: 0 });
    await route.fulfill({ status: 204 });
  };
  await page.route('**/board/task_*', withholdAnswer, { times: 1 });
  const point = await pointAt(button(cards[0], 'Accept'));
  await Promise.all([
    page.waitForResponse((response) => response.status() === 204),
    page.mouse.click(...point),
  ]);
  await Promise.all([page.waitForEvent('load'), page.mouse.click(...point)]);
  expect(await page.locator('#flash').innerText()).toBe('Accepted. The task is done.');
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  expect(await statuses()).toEqual(['done', 'review', 'review']);
});

test('a live update leaves the message of a decision to the page that follows it', async () => {
  const { page, ids, cards } = await openInbox();
  const form = { action: 'accept', revision: await cards[0].locator('[name=revision]').first().inputValue() };
  const headers = { origin: new URL(page.url()).origin };
  await page.request.post(new URL(ids[0], page.url()).href, { form, headers, maxRedirects: 0 });
  await cards[0].waitFor({ state: 'detached' });
  await page.reload();
  expect(await page.locator('#flash').innerText()).toBe('Accepted. The task is done.');
});

test('j j r answers the selected card, and opens its folded form', async () => {
  const { relay, muse, grok, chatgpt } = await startBoard();
  const [first, second] = [await muse.hold(), await grok.hold()];
  await muse.requestInput({ ...first, question: 'Tea?' });
  await grok.requestInput({ ...second, question: 'Coffee?' });
  const review = await chatgpt.finish({ needs_review: true });
  const page = await open(relay);
  const answer = async (keys, words) => {
    await page.goto('/board/inbox');
    for (const key of keys) await page.keyboard.press(key);
    await page.keyboard.type(words);
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Control+Enter')]);
  };

  await answer('jjr', 'Black');
  expect((await grok.reportProgress(second)).answers).toMatchObject([{ answer: 'Black' }]);
  await answer('jjr', 'Again');
  expect((await chatgpt.getTask({ id: review.id })).rework_notes).toMatchObject([{ note: 'Again' }]);
  expect((await muse.getTask({ id: first.id })).waiting_for).toBeDefined();
});

test('a double click on Pause does not press the Reopen that takes its place', async () => {
  const { relay, muse } = await startBoard();
  const id = await muse.add();
  const page = await open(relay);
  await page.goto(`/board/${id}`);
  await button(page, 'Assign').click();
  await page.getByText('Anyone may start it.').waitFor();
  const point = await pointAt(button(page, 'Pause'));
  const [posts, resume] = [postsOf(page), await stopAnimations(page)];
  await Promise.all([page.waitForEvent('load'), page.mouse.click(...point)]);
  expect(await covers(button(page, 'Reopen'), point)).toBe(true);
  await page.mouse.click(...point);
  await resume();
  await button(page, 'Later').click();
  await page.getByText('Put off.').waitFor();
  expect(posts).toHaveLength(2);
});

test('the assignee that is chosen outlasts a live update', async () => {
  const { relay, muse } = await startBoard();
  const id = await muse.add();
  const page = await open(relay);
  await page.goto(`/board/${id}`);
  await page.getByLabel('Assignee').selectOption('grok');
  await muse.finish({ needs_review: true });
  await page.getByRole('link', { name: 'Board 1' }).waitFor();
  await button(page, 'Assign').click();
  await page.getByText('Assigned to grok.').waitFor();
  expect((await muse.getTask({ id })).assignee).toBe('grok');
});
