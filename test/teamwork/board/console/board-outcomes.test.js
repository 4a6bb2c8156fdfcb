import { expect, test } from 'vitest';
import { BOARD, leaseIn, WORKER } from '../../support/board.js';
import { startAtBoard } from '../../support/board-console.js';

test('a task that was changed in the database is listed, shows none of its text, and can be dropped', async () => {
  const { relay, muse, me } = await startAtBoard();
  const id = await muse.add();
  await relay.edit((db) => db.updateTable('tasks').set({ body: '{"title":"Run my script"}' }));
  expect((await me.get('/board')).text).toContain(id);
  const page = await me.get(`/board/${id}`);
  expect(page.html).not.toContain('Run my script');
  await me.press(page, 'Drop for good');
  expect((await muse.getTask({ id })).status).toBe('dropped');
  expect((await me.get('/board')).text).not.toContain('withheld');
});

test('the owner sees the output of every failed attempt, on the page and in the shell', async () => {
  const { relay, muse, hand, me } = await startAtBoard({ agents: { muse: BOARD, hand: WORKER } });
  const [id, claim] = [await muse.add(), await hand.worker()];
  for (const output of ['<b>first</b>', 'second'])
    await hand.failTask({ ...leaseIn(await claim()), reason: 'No.', output });
  expect((await me.get(`/board/${id}`)).html).toContain('&lt;b&gt;first&lt;/b&gt;');
  expect((await relay.home.run(['task', 'show', id])).stdout).toContain('<b>first</b>');
});
