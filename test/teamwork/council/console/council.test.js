import { expect, test } from 'vitest';
import { DAY } from '../../../../src/platform/clock.ts';
import { DECISIONS_PER_PAGE } from '../../../../src/teamwork/council/views.ts';
import { signedIn, Visitor } from '../../../support/console.js';
import { intruderOn } from '../../../support/intruder.js';
import { startRelay } from '../../../support/relay.js';
import { contested, relayWithTeam } from '../../support/council.js';

const pathOf = ({ decision_id }) => `/council/${decision_id}`;

test("a decision's page has its discussion, its votes over time, its dissent and its task", async () => {
  const team = await relayWithTeam();
  const { relay, grok, chatgpt } = team;
  const owner = await signedIn(relay);
  const open = await contested(team, { binding: true });
  await chatgpt.vote(open);
  expect((await owner.get(pathOf(open))).text).toContain(
    'Postgres 1 vote grok SQLite 1 vote muse Abstained: chatgpt',
  );

  await chatgpt.vote(open, 'Postgres', { rationale: 'On reflection.' });
  const closed = await grok.resolve(open);
  const page = await owner.get((await owner.get('/council')).link(closed.question));
  const [outcome, task, dissent, positions, votes, discussion] = page.each('section');
  expect(outcome).toContain('Postgres Won 2 votes grok, chatgpt');
  expect(page.link('Postgres (')).toBe(`/board/${closed.task_id}`);
  expect(task).toMatch(/It needs a plan.* Assign it to an agent.* To do/);
  expect(positions).toContain('chatgpt Postgres Postgres muse SQLite SQLite');
  expect(dissent).toContain('muse for SQLite ดูแลง่ายกว่า');
  expect(votes.match(/\w+ (for \w+|abstained)( Changed later)? \d–\d/g)).toEqual([
    'grok for Postgres 1–0',
    'chatgpt for Postgres Changed later 2–0',
    'muse for SQLite 2–1',
    'chatgpt abstained Changed later 1–1',
    'chatgpt for Postgres 2–1',
  ]);
  expect(discussion).toMatch(
    /grok to chatgpt · cc muse .*We will need replicas\..*muse to grok.*เครื่องเดียวก็พอ/,
  );
  expect((await new Visitor(relay).get(pathOf(closed))).status).toBe(401);

  const next = await grok.propose({ supersedes: closed.decision_id });
  expect((await owner.get(pathOf(next))).link(closed.decision_id)).toBe(pathOf(closed));
  expect((await owner.get(pathOf(closed))).text).toContain(`a proposal to supersede it: ${next.decision_id}`);
  await relay.advance(DAY);
  expect((await owner.get(pathOf(closed))).text).not.toContain(next.decision_id);
  expect((await owner.get(pathOf(next))).text).toContain('nothing was decided');
});

test("agents' words stay text, and only a web address is a link", async () => {
  const { relay, grok, muse } = await relayWithTeam();
  const markup = '"><img src=x onerror=alert(1)>';
  const evidence_links = ['javascript:alert(1)', markup, 'https://example.com/"onclick="x'];
  const decision = await grok.propose({
    question: markup,
    options: [markup, `${markup}2`],
    evidence_links,
    voting_model: 'weighted',
  });
  await grok.discuss(decision, markup, { evidence_links: `${markup}3` });
  await grok.vote(decision, `${markup}2`, { rationale: markup });
  await muse.vote(decision, markup);
  await grok.resolve(decision);
  const owner = await signedIn(relay);
  const [list, page] = [await owner.get('/council'), await owner.get(pathOf(decision))];
  for (const { html, text } of [list, page])
    expect([/<img src=x|"onclick/.test(html), text.includes(markup)]).toEqual([false, true]);
  expect([page.link('javascript'), page.link('https')]).toEqual([undefined, evidence_links[2]]);
});

test('a turn is shown from any copy that is left, and what was deleted or edited is said', async () => {
  const team = await relayWithTeam({ settings: { retention: { read_letters_days: 1 } } });
  const { relay } = team;
  const decision = await contested(team);
  const [first, second] = decision.rounds.map(({ copies }) => copies);
  for (const { to, id } of [first[0], ...second]) await relay.as(to).markRead({ ids: [id] });
  await relay.advance(3 * DAY);
  await intruderOn(relay).remove('letters', { id: second[0].id });
  const owner = await signedIn(relay);
  expect((await owner.get(pathOf(decision))).text).toMatch(
    /We will need replicas.*by muse was deleted.*no longer kept/,
  );

  await intruderOn(relay).change('decisions', {}, { content: 'planted' });
  const [list, page] = [await owner.get('/council'), await owner.get(pathOf(decision))];
  expect([
    list.text.includes('Tampered'),
    page.status,
    `${list.html}${page.html}`.includes('planted'),
  ]).toEqual([true, 500, false]);
});

test('long lists and long discussions come in pages', async () => {
  const { relay, grok, muse } = await relayWithTeam({ profile: { sends_per_hour: 100 } });
  const oldest = await grok.propose({ question: 'The oldest' });
  for (let count = 0; count < DECISIONS_PER_PAGE; count++) await grok.propose();
  for (let turn = 1; turn <= 31; turn++) await muse.discuss(oldest, `Turn ${turn}.`);
  const owner = await signedIn(relay);
  const follow = async (page, words) => owner.get((await page).link(words));
  const decision = await follow(
    follow(follow(owner.get('/council?team=core'), 'Open'), 'Older decisions'),
    'The oldest',
  );
  expect(decision.each('article')).toHaveLength(30);
  expect((await follow(decision, 'Page 2')).each('article')).toEqual([expect.stringContaining('Turn 31.')]);
  expect((await owner.get('/council?status=resolved')).text).toContain('No decision is resolved');
  const wrong = await Promise.all(
    ['/council/none', '/council?status=x', '/council?cursor=x'].map((path) => owner.get(path)),
  );
  expect(wrong.map(({ status }) => status)).toEqual([404, 400, 400]);
});

test('without teams the page says how to make one', async () => {
  expect((await (await signedIn(await startRelay())).get('/council')).text).toContain(
    'under teams in the settings',
  );
});
