import { expect, test } from 'vitest';
import { HOUR, MINUTE } from '../../../../src/platform/clock.ts';
import { TASK_LIMITS } from '../../../../src/teamwork/board/fields.ts';
import { Visitor } from '../../../support/console.js';
import { fakeGithubToken } from '../../../support/secrets.js';
import { startAtBoard } from '../../support/board-console.js';

const INBOX = '/board/inbox';

test('the inbox lists what waits, oldest first, and counts it against the limit', async () => {
  const { relay, me, muse, grok } = await startAtBoard();
  expect((await me.get(INBOX)).text).toContain('Nothing waits for you');
  const [newer, older] = [await muse.hold({ title: 'Newer' }), await grok.hold({ title: 'Older' })];
  await grok.requestInput({ ...older, question: 'Which?' });
  await relay.advance(MINUTE);
  await muse.submitPlan({ ...newer, plan: 'First this' });

  const page = await me.get(INBOX);
  expect(page.each('h2')).toEqual(['Older', 'Newer']);
  expect(page.each('title')).toEqual(['(2) Inbox · waxbell']);
  expect(page.each('nav')[0]).toContain('Board 2');
  expect(page.text).toContain('2 waiting, about 5 min of your time. At 5 items or 45 minutes');

  for (let n = 0; n < 3; n++) await muse.finish({ needs_review: true });
  expect((await me.get(INBOX)).text).toContain('Agents start nothing new until');
});

test('a question is answered by an option or in words, and a plan is rejected and then approved', async () => {
  const { me, muse } = await startAtBoard();
  const lease = await muse.hold({ needs_plan: true });
  const options = ['เช้า', '"Late" & <cheap>'];
  await muse.requestInput({ ...lease, question: 'When?', options });
  const answered = await me.press(await me.get(INBOX), options[1]);
  expect([answered.url.pathname, answered.text]).toEqual([INBOX, expect.stringContaining('Answered.')]);
  await muse.requestInput({ ...lease, question: 'Where?', options });
  await me.press(await me.get(INBOX), 'Send the answer', { text: 'เชียงใหม่\r\nby train' });

  await muse.submitPlan({ ...lease, plan: 'Fly' });
  await me.press(await me.get(INBOX), 'Reject the plan', { text: 'No flights' });
  await muse.submitPlan({ ...lease, plan: 'Ride' });
  await me.press(await me.get(INBOX), 'Approve the plan');
  expect(await muse.reportProgress(lease)).toMatchObject({
    answers: [{ answer: options[1] }, { answer: 'เชียงใหม่\nby train' }],
    rework_notes: [{ about: 'plan', note: 'No flights' }],
    approved_plan: { plan: 'Ride' },
  });
});

test('a review shows the whole receipt, and its next step above the button that approves it', async () => {
  const { relay, me, muse } = await startAtBoard();
  const token = fakeGithubToken();
  const { id } = await muse.finish(
    {},
    {
      outcome: `Published with ${token}`,
      artifacts: [{ kind: 'pdf', uri: 'https://example.com/a.pdf', http_status: 404 }],
      claims: ['All are listed'],
      not_done: ['The index'],
      unknowns: ['The tax'],
      next_step: 'Mail the subscribers',
    },
  );
  const page = await me.get(INBOX);
  expect(page.html).not.toContain(token);
  expect(page.text).toMatch(
    new RegExp(
      [
        'an artifact in its receipt reports an HTTP error',
        'Published with \\[redacted',
        'Verification Failed',
        'pdf HTTP 404 https://example.com/a.pdf',
        'Claims All are listed Not done The index Unknowns The tax Redacted secret/\\S+ in outcome',
        'Next step Mail the subscribers Accepting approves this step alone, for muse to do within 72 hours',
        'Rework.*Accept and approve the step Accept without the step',
        'Later Drop',
      ].join('.*'),
    ),
  );

  await me.press(page, 'Accept and approve the step');
  expect((await muse.getTask({ id })).approved_step.step).toBe('Mail the subscribers');
  expect((await me.get(`/board/${id}`)).text).toMatch(
    /Approved step for muse, until .* Mail the subscribers/,
  );
  await relay.advance(72 * HOUR);
  const expired = await me.get(INBOX);
  expect(expired.text).toContain('its approved step was not done in time');
  await me.press(expired, 'Accept without the step');
  expect((await muse.getTask({ id })).status).toBe('done');
});

test('a review without a receipt says why, and one that is put off can still be accepted', async () => {
  const { me, owner, muse } = await startAtBoard();
  const needed = await muse.add();
  const stuck = await muse.add({ depends_on: [needed] });
  await owner(needed, 'drop');
  const page = await me.get(INBOX);
  expect(page.text).toContain(
    'a task that it depends on was dropped. There is no receipt: nobody has started it.',
  );
  await me.press(page, 'Drop the task');
  expect((await muse.getTask({ id: stuck })).status).toBe('dropped');

  const { id } = await muse.finish({ needs_review: true });
  expect((await me.press(await me.get(INBOX), 'Later')).text).toContain('Nothing waits for you');
  const putOff = await me.get(`/board/${id}`);
  expect(putOff.text).toContain('เสร็จแล้ว Verification Unverified');
  expect((await me.press(putOff, 'Accept')).text).toContain('Accepted. The task is done.');
});

test('a stale page decides nothing, and gives back what was typed outside any form', async () => {
  const { me, owner, muse } = await startAtBoard();
  const { id } = await muse.finish({ needs_review: true }, { next_step: 'Send one letter' });
  const stale = await me.get(INBOX);
  await owner(id, 'rework', { text: 'Again' });
  expect((await me.press(stale, 'Drop the task')).status).toBe(400);
  await muse.completeTask({ ...(await muse.take(id)), outcome: 'Done', next_step: 'Delete everything' });

  const before = await muse.getTask({ id });
  for (const button of ['Accept and approve the step', 'Accept without the step', 'Later', 'Drop the task'])
    expect((await me.press(stale, button)).text).toContain('The task has changed since it was shown');
  const refused = await me.press(stale, 'Send it back', { text: 'สั้นลง' });
  expect(refused.text).toContain('What you wrote, which was not sent สั้นลง');
  expect(refused.each('textarea')).toEqual(['สั้นลง', '', '']);
  expect((await me.post(`/board/${id}`, { action: 'accept' })).status).toBe(400);
  expect(await muse.getTask({ id })).toEqual(before);
});

test('a decision that is posted twice is made once and reported as made, but another is refused', async () => {
  const { me, muse } = await startAtBoard();
  const { id } = await muse.finish({ needs_review: true });
  const page = await me.get(INBOX);
  const twice = await Promise.all([1, 2].map(() => me.press(page, 'Send it back', { text: 'Shorter' })));
  expect(twice.map(({ status }) => status)).toEqual([200, 200]);
  expect((await me.press(page, 'Send it back', { text: 'Shorter' })).text).toContain(
    'Sent back, with your note.',
  );
  const other = await me.press(page, 'Send it back', { text: 'Longer' });
  expect(other.text).toContain('What you wrote, which was not sent Longer');
  expect((await me.press(page, 'Accept')).text).toContain('Nothing was changed.');
  expect((await muse.getTask({ id })).rework_notes).toMatchObject([{ note: 'Shorter' }]);
});

test('a note that leaks or is too long comes back in its form, and can be sent redacted', async () => {
  const { relay, me, muse } = await startAtBoard();
  const { id } = await muse.finish({ needs_review: true });
  const [token, long] = [fakeGithubToken(), 'ก'.repeat(TASK_LIMITS.note + 1)];

  const tooLong = await me.press(await me.get(INBOX), 'Send it back', { text: long });
  expect([tooLong.status, tooLong.each('textarea')]).toEqual([413, [long, '']]);
  expect(tooLong.text).toContain('longer than 2000 characters');
  const leaking = await me.press(tooLong, 'Send it back', { text: `Use ${token}` });
  expect([leaking.status, leaking.each('textarea')]).toEqual([422, [`Use ${token}`, '']]);
  expect(leaking.text).toMatch(/holds a secret .* at line 1, column 5/);
  expect(leaking.html).toContain('<details class="folded" open');

  const sent = await me.press(leaking, 'Send with those parts redacted', { text: `Use ${token}` });
  expect(sent.text).toContain('Redacted: 1 part.');
  expect((await muse.getTask({ id })).rework_notes[0].note).toMatch(/^Use \[redacted/);
  expect(await relay.everythingKept()).not.toContain(token);
});

test('a task that was changed in the database is withheld, and a note for it is given back', async () => {
  const { relay, me, muse } = await startAtBoard();
  const { id } = await muse.finish({ title: 'Honest', needs_review: true });
  const page = await me.get(INBOX);
  const [{ body }] = await relay.rows('tasks');
  await relay.edit((db) => db.updateTable('tasks').set({ body: body.replace('Honest', 'Forged') }));
  const refused = await me.press(page, 'Send it back', { text: 'My note' });
  expect([refused.status, refused.each('textarea')]).toEqual([500, ['My note']]);
  for (const path of ['/board', INBOX, `/board/${id}`])
    expect((await me.get(path)).html).not.toContain('Forged');
  expect((await me.get(`/board/${id}`)).text).toContain('waxbell audit');
});

test("only the owner sees or decides: no agent's key, no other site and no GET", async () => {
  const { relay, me, muse } = await startAtBoard();
  const { id } = await muse.finish({ title: 'Private', needs_review: true });
  const [path, { key }] = [`/board/${id}`, relay.keys.muse];
  const accept = { action: 'accept', revision: (await me.get(path)).hiddenFields.revision };
  const [agent, authorization] = [new Visitor(relay), `Bearer ${key}`];
  for (const name of me.cookies.keys()) agent.cookies.set(name, key);

  for (const page of ['/board', INBOX, '/board/workers', '/board/new', path]) {
    const { status, html } = await agent.get(page, { authorization });
    expect([page, status, html.includes('Private')]).toEqual([page, 401, false]);
  }
  expect((await agent.post(path, accept, { authorization })).status).toBe(401);
  expect((await agent.post(relay.url + path, accept, { authorization })).status).toBe(404);
  expect((await agent.post('/board/new', { title: 'Mine' }, { authorization })).status).toBe(401);
  expect((await me.post(path, accept, { origin: 'https://elsewhere.example' })).status).toBe(403);
  await me.get(`${path}?${new URLSearchParams(accept)}`);
  expect((await me.post(path, { ...accept, action: 'constructor' })).text).toContain('no such decision');
  expect((await muse.searchTasks()).tasks).toMatchObject([{ status: 'review' }]);

  await me.post(path, accept);
  expect((await muse.getTask({ id })).status).toBe('done');
});

test("an artifact's uri gets a link only if it is plain HTTPS, and the link names the real host", async () => {
  const { me, muse } = await startAtBoard();
  const uris = [
    'javascript:alert(1)',
    'data:text/html,hello',
    '/sign-out',
    'http://example.com/',
    'https://bank.example.com@example.org/',
    'https://example.com:8726/',
    'https://еxample.com/a',
    'https://example.com/a?b="c"',
  ];
  await muse.finish({ needs_review: true }, { artifacts: uris.map((uri) => ({ kind: 'page', uri })) });
  const page = await me.get(INBOX);
  expect(page.each('code')).toEqual(uris);
  expect(page.html.match(/<a [^>]*target=.*?<\/a>/g)).toEqual([
    '<a href="https://xn--xample-2of.com/a" target="_blank" rel="noopener noreferrer">Open on xn--xample-2of.com</a>',
    '<a href="https://example.com/a?b=%22c%22" target="_blank" rel="noopener noreferrer">Open on example.com</a>',
  ]);
});

test('a task in review with an open subtask can be sent back, and is not offered to be accepted', async () => {
  const { me, muse, grok, owner } = await startAtBoard();
  const dependency = await muse.add();
  const parent = await muse.add({ depends_on: [dependency] });
  const subtask = await muse.add({ parent });
  await owner(dependency, 'drop');
  expect((await grok.getTask({ id: parent })).status).toBe('review');

  const page = await me.get(INBOX);
  expect(page.text).toContain('cannot be marked done while it has open subtasks');
  expect(page.each('button')).toContain('Send it back');
  expect(page.each('button')).not.toContain('Accept');

  await owner(subtask, 'drop');
  await me.press(await me.get(`/board/${parent}`), 'Accept');
  expect((await grok.getTask({ id: parent })).status).toBe('done');
});
