import { expect, test } from 'vitest';
import { fakeGithubToken } from '../../../support/secrets.js';
import { BOARD } from '../../support/board.js';
import { startAtBoard, stored } from '../../support/board-console.js';

test('an empty board says how to begin, and has no word of workers', async () => {
  const { relay, me } = await startAtBoard({ agents: { muse: {} } });
  expect((await me.get('/board')).text).toContain('--toolsets mail,board');
  await relay.addAgent('grok', BOARD);
  const page = await me.get('/board');
  expect(page.text).toContain('No tasks yet');
  expect(page.html).not.toMatch(/worker/i);
});

test('each status has its first tasks and a count, and the rest are a page away', async () => {
  const { relay, me, grok, owner } = await startAtBoard();
  const titles = Array.from({ length: 32 }, (_, index) => `Task ${index}`);
  await stored(
    relay,
    titles.map((title) => ({ title })),
  );
  await grok.reportProgress({ ...(await grok.hold({ title: 'Held', priority: 'urgent' })), note: 'ครึ่งทาง' });
  await owner(await grok.add({ title: 'Shelved' }), 'later');

  const page = await me.get('/board');
  expect(page.each('h2')).toEqual(['To do 32', 'Doing 1', 'In review 0', 'Later 1', 'Done 0']);
  expect(page.each('li')).toHaveLength(8);
  expect(page.each('li')).toContain('Held ครึ่งทาง grok · just now Urgent');

  const first = await me.get(page.link('Show all'));
  const second = await me.get(first.link('More tasks'));
  const listed = [first, second].flatMap((each) => each.each('li').map((tile) => /Task \d+/.exec(tile)[0]));
  expect(listed).toEqual(titles.toReversed());
  expect(second.link('More tasks')).toBeUndefined();
});

test('counting stops at a thousand', async () => {
  const { relay, me } = await startAtBoard();
  await stored(relay, Array(6).fill({ title: 'Real' }));
  const filler = { status: 'todo', rank: 2, created_by: 'muse', created_at: 0, body: '', mac: '' };
  const older = Array.from({ length: 1000 }, (_, index) => ({
    ...filler,
    id: `old${index}`,
    number: -index,
  }));
  await relay.edit((db) => db.insertInto('tasks').values(older));
  expect((await me.get('/board')).each('h2')[0]).toBe('To do 999+');
});

test('a search finds Thai words, keeps to its filters, and goes straight to an id', async () => {
  const { me, muse } = await startAtBoard();
  const id = await muse.add({ title: 'Hotel', description: 'จองโรงแรมที่เชียงใหม่', assignee: 'grok' });
  await muse.add({ title: 'โรงแรม again' });
  const found = async (query) => (await me.get(`/board?${new URLSearchParams(query)}`)).each('b');
  expect(await found({ q: 'โรงแรม', status: '', agent: '' })).toEqual(['โรงแรม again', 'Hotel']);
  expect(await found({ q: 'โรงแรม', agent: 'grok' })).toEqual(['Hotel']);
  expect((await me.get('/board?q=hotel&status=done')).text).toContain('No task matches');
  expect((await me.get(`/board?q=+${id}`)).url.pathname).toBe(`/board/${id}`);

  for (const query of ['status=lost', 'status=todo&from=x'])
    expect((await me.get(`/board?${query}`)).status).toBe(400);
  expect((await me.get(`/board?q=${'x'.repeat(201)}`)).status).toBe(413);
  expect(await me.get('/board/task_000000000000')).toMatchObject({
    status: 404,
    text: expect.stringContaining('no such task'),
  });
});

test("the owner adds a task once, due at the end of the day in the browser's zone", async () => {
  const { me, muse, grok } = await startAtBoard({ settings: { projects: { shop: {} } } });
  const [parent, needed] = [await muse.add(), await muse.add()];
  me.cookies.set('waxbell_zone', 'Asia%2FBangkok');
  const form = await me.get((await me.get(`/board/${parent}`)).link('Add a subtask'));
  expect(form.html).toContain(`name="parent" value="${parent}"`);
  const typed = {
    title: 'ต่ออายุโดเมน',
    description: '',
    assignee: 'grok',
    priority: 'high',
    due_at: '2031-01-31',
    needs_review: 'true',
    parent,
    depends_on: ` ${needed}, `,
    required_labels: 'Linux gpu',
    kind: '',
    project: 'shop',
    budget_usd: '0.5',
  };
  const [added, again] = [
    await me.press(form, 'Add the task', typed),
    await me.press(form, 'Add the task', typed),
  ];
  expect(again.url.pathname).toBe(added.url.pathname);
  expect(await grok.getTask({ id: added.url.pathname.split('/').at(-1) })).toMatchObject({
    title: typed.title,
    assignee: 'grok',
    priority: 'high',
    parent,
    project: 'shop',
    created_by: 'operator',
    due_at: '2031-01-31T16:59:59.000Z',
    needs_review: true,
    needs_plan: false,
    depends_on: [needed],
    required_labels: ['linux', 'gpu'],
    budget_usd: 0.5,
  });
});

test('a refused task comes back as it was typed, with the reason', async () => {
  const { relay, me } = await startAtBoard();
  const [form, token] = [await me.get('/board/new'), fakeGithubToken()];
  const typed = { title: 'Deploy', description: 'Quickly', assignee: 'grok', needs_plan: 'true' };
  const reasons = [
    [{ title: ' ' }, '“Title” must have from 1 to 200 characters'],
    [{ title: 'x'.repeat(201) }, '“Title” must have from 1 to 200 characters'],
    [{ due_at: 'soon' }, '“Due by the end of” must be a date'],
    [{ budget_usd: '$5', kind: 'a b' }, '- and _. “Budget in USD” must be a number'],
    [{ required_labels: 'linux, ไทย' }, '“Required labels” can have at most 10, each of'],
    [{ parent: 'task_000000000000' }, 'does not exist'],
  ];
  for (const [fault, reason] of reasons) {
    const page = await me.press(form, 'Add the task', { ...typed, ...fault });
    expect(page.text).toContain(reason);
    expect(page.each('textarea')).toEqual(['Quickly']);
    expect(page.html).toContain(`value="${Object.values(fault)[0]}"`);
    expect(page.html).toMatch(/<option selected="">grok<.*name="needs_plan" value="true" checked/s);
  }
  const leaking = { ...typed, description: `Use ${token}` };
  const refused = await me.press(form, 'Add the task', leaking);
  expect(refused.text).toMatch(/holds a secret .* in the description, at line 1, column 5/);
  expect(await relay.rows('tasks')).toEqual([]);
  expect((await me.press(refused, 'Add with those parts redacted', leaking)).text).toContain('Use [redacted');
  expect(await relay.everythingKept()).not.toContain(token);
});

test('a refusal of the links between tasks names the fields of the form', async () => {
  const { me, muse } = await startAtBoard();
  const [form, open, done] = [await me.get('/board/new'), await muse.add(), (await muse.finish()).id];
  const said = async (links) => (await me.press(form, 'Add the task', { title: 'Deploy', ...links })).text;
  expect(await said({ parent: done })).toContain('“Parent” names a task that is done');
  expect(await said({ parent: open, depends_on: open })).toContain(`a cycle: “Depends on” names ${open}`);
});

test("a task's page leads to its parent, subtasks, dependencies and decision", async () => {
  const { relay, me, muse } = await startAtBoard();
  const [parent, needed] = [await muse.add({ title: 'Parent' }), await muse.add({ title: 'Needed' })];
  const [{ id }] = await stored(relay, [
    { title: 'Child', parent, depends_on: [needed], decision_id: 'dec_1' },
  ]);
  const page = await me.get(`/board/${id}`);
  expect(['Parent', 'Needed', 'dec_1'].map((words) => page.link(words))).toEqual([
    `/board/${parent}`,
    `/board/${needed}`,
    '/council/dec_1',
  ]);
  expect((await me.get(`/board/${parent}`)).link('Child')).toBe(`/board/${id}`);

  await stored(relay, Array(20).fill({ title: 'Sibling', parent }));
  const all = await me.get((await me.get(`/board/${parent}`)).link('Show all subtasks'));
  expect(all.each('li')).toHaveLength(21);
});

test("a task's page offers the decisions that fit it, and keeps their history", async () => {
  const { me, muse } = await startAtBoard();
  const { id } = await muse.hold();
  let page = await me.get(`/board/${id}`);
  const steps = [
    ['Pause', ['Pause', 'Reopen', 'Later', 'Drop the task'], 'paused'],
    ['Assign', ['Resume', 'Assign', 'Reopen', 'Later', 'Drop the task'], 'paused'],
    ['Resume', ['Resume', 'Assign', 'Reopen', 'Later', 'Drop the task'], 'todo'],
    ['Later', ['Assign', 'Pause', 'Reopen', 'Later', 'Drop the task'], 'later'],
    ['Reopen', ['Assign', 'Reopen', 'Drop the task'], 'todo'],
    ['Drop the task', ['Assign', 'Pause', 'Reopen', 'Later', 'Drop the task'], 'dropped'],
  ];
  for (const [button, offered, status] of steps) {
    expect(page.each('button')).toEqual(['Sign out', ...offered, 'Discard', 'Add the comment']);
    page = await me.press(page, button, button === 'Assign' ? { assignee: 'grok' } : {});
    expect((await muse.getTask({ id })).status).toBe(status);
  }
  expect(page.each('button')).toEqual(['Sign out', 'Undo', 'Discard', 'Add the comment']);
  expect(page.text).toMatch(
    /History Dropped by you .* Put off by you .* To grok\. Paused by you .* Created by muse/,
  );
});
