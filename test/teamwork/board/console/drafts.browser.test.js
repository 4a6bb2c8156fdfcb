import { describe, expect, test } from 'vitest';
import {
  answerBox,
  button,
  press,
  testRepeatedPosts,
  useQuickConsolePages,
} from '../../../support/console-forms.js';
import { pressAndDrop } from '../../../support/console-page.js';
import { startBoard } from '../../support/board.js';

const open = useQuickConsolePages();

describe('a new task', () =>
  testRepeatedPosts(open, {
    start: async () => '/board/new',
    label: 'Title',
    submit: 'Add the task',
    made: async (relay) =>
      (await relay.rows('tasks'))
        .sort((a, b) => a.number - b.number)
        .map(({ body }) => JSON.parse(body).title),
  }));

test('a note outlasts a decision on another card', async () => {
  const { relay, muse } = await startBoard();
  await muse.finish({ needs_review: true });
  const { id } = await muse.finish({ needs_review: true });
  const page = await open(relay);
  await page.goto('/board/inbox');
  await page.getByText('Rework…').last().click();
  await page.getByLabel('What should change').last().fill('Shorter');
  await Promise.all([page.waitForEvent('load'), button(page, 'Accept').first().click()]);
  await press(page, 'Send it back');
  expect((await muse.getTask({ id })).rework_notes).toMatchObject([{ note: 'Shorter' }]);
});

test('every field of a new task outlasts a live update and Back', async () => {
  const { relay, muse } = await startBoard();
  const page = await open(relay);
  await page.goto('/board/new');
  await page.getByLabel('Assignee').selectOption('grok');
  await page.getByLabel('I review the result').check();
  await muse.finish({ needs_review: true });
  await page.getByRole('link', { name: 'Board 1' }).waitFor();
  await page.getByLabel('Title').fill('Translate');
  await pressAndDrop(page, button(page, 'Add the task'), { arrives: false });
  await page.goBack();
  await press(page, 'Add the task');
  expect(await muse.getTask({ id: page.url().split('/').at(-1) })).toMatchObject({
    title: 'Translate',
    assignee: 'grok',
    needs_review: true,
  });
});

test.each([true, false])(
  "Back does not put an answer under the task's next question (JavaScript: %s)",
  async (javaScriptEnabled) => {
    const { relay, muse } = await startBoard();
    const lease = await muse.hold();
    await muse.requestInput({ ...lease, question: 'Book it?' });
    const page = await open(relay, { javaScriptEnabled });
    await page.goto(`/board/${lease.id}`);
    await answerBox(page).fill('Yes');
    await pressAndDrop(page, button(page, 'Send the answer'), { arrives: true });
    await muse.requestInput({ ...lease, question: 'Delete the backups?' });
    await page.goBack();
    await page.getByText('Delete the backups?').first().waitFor();
    expect(await answerBox(page).inputValue()).toBe('');
  },
);

test('a new task and an edit outlast a reload', async () => {
  const { relay, muse } = await startBoard();
  const page = await open(relay);
  await page.goto('/board/new');
  await page.getByLabel('Title').fill('Reprot');
  await page.getByLabel('Description').fill('ยอดขาย');
  await page.reload();
  await press(page, 'Add the task');
  const id = page.url().split('/').at(-1);
  await page.goto(`/board/${id}/edit`);
  await page.getByLabel('Title').fill('Report');
  await page.reload();
  await press(page, 'Save');
  expect(await muse.getTask({ id })).toMatchObject({ title: 'Report', description: 'ยอดขาย' });
});
