import { expect, test } from 'vitest';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { setAgentDisabled } from '../../../src/relay/access/agents.ts';
import { handleResolveDecision } from '../../../src/teamwork/council/close.ts';
import { handleCastVote } from '../../../src/teamwork/council/vote.ts';
import { LISTED, refusalOf } from '../../support/relay.js';
import { contested, MEMBERS, noticesTo, relayWithTeam } from '../support/council.js';

const stored = async (relay) => (await relay.rows('decisions')).map(({ content }) => JSON.parse(content));

test('the key names the voter, every vote is kept, and none sends anything', async () => {
  const { relay, grok, muse } = await relayWithTeam();
  const decision = await grok.propose();
  const [letters, first] = [await relay.rows('letters'), iso(relay.clock.now())];
  await muse.vote(decision, '  sqlITE\n', { rationale: 'ง่าย' });
  await relay.advance(MINUTE);
  const { status, votes, dissent, outcome } = await muse.vote(decision);
  expect([status, dissent, outcome]).toEqual(['voting', [], undefined]);
  expect(votes).toEqual([
    { participant: 'muse', option: 'SQLite', abstain: false, rationale: 'ง่าย', at: first },
    { participant: 'muse', abstain: true, at: iso(relay.clock.now()) },
  ]);
  expect([await relay.rows('letters'), (await relay.as('muse').getStatus()).quota.remaining]).toEqual([
    letters,
    20,
  ]);
  const logged = { event: 'council', deed: 'vote', decision_id: decision.decision_id };
  expect((await relay.activity({ keyId: relay.keys.muse.key_id })).slice(-2)).toMatchObject([logged, logged]);
});

test('a vote is for one option or none, and is told which there are', async () => {
  const { relay, grok } = await relayWithTeam();
  const decision = await grok.propose();
  const wrong = [['MySQL'], [' '], ['SQLite', { abstain: true }], [undefined, { abstain: false }]];
  for (const ballot of wrong)
    expect(await refusalOf(grok.vote(decision, ...ballot))).toMatchObject({
      code: 'invalid_argument',
      options: decision.options,
    });
  expect(await refusalOf(grok.vote(decision, 'SQLite', { rationale: 'x'.repeat(2001) }))).toMatchObject({
    limit: 2000,
  });
  expect(await stored(relay)).toMatchObject([{ votes: [] }]);
});

test('a vote may be changed ten times, however the changes race', async () => {
  const { grok, muse } = await relayWithTeam();
  const decision = await grok.propose();
  const answers = await Promise.all(
    Array.from({ length: 14 }, (_, n) =>
      grok.vote(decision, decision.options[n % 2]).catch((refusal) => refusal),
    ),
  );
  expect(answers.flatMap(({ details }) => details ?? [])).toEqual(Array(3).fill({ limit: 10 }));
  expect((await muse.vote(decision, 'SQLite')).votes).toHaveLength(12);
});

test('not_decided says what is missing', async () => {
  const { relay, grok, chatgpt, muse } = await relayWithTeam();
  const decision = await grok.propose();
  const missing = async (which = decision) => {
    const { code, reason, waiting_for } = await refusalOf(grok.resolve(which));
    return [code, reason, ...waiting_for].join(' ');
  };
  await grok.vote(decision);
  expect(await missing()).toBe('not_decided no_quorum chatgpt muse');
  await chatgpt.vote(decision);
  expect(await missing()).toBe('not_decided votes_hidden muse');
  await grok.vote(decision, 'Postgres');
  expect(await missing()).toBe('not_decided could_change muse');
  await muse.vote(decision, 'SQLite');
  expect(await missing()).toBe('not_decided tie');

  const sangha = await grok.propose({ voting_model: 'sangha' });
  for (const member of [grok, muse]) await member.vote(sangha, 'SQLite');
  expect(await missing(sangha)).toBe('not_decided not_all_voted chatgpt');
  const answer = await fetch(`${relay.url}/v1/decisions/${sangha.decision_id}/resolve`, {
    method: 'POST',
    headers: { authorization: `Bearer ${relay.keys.grok.key}` },
  });
  expect([answer.status, (await answer.json()).error.message]).toEqual([
    409,
    expect.stringContaining('Yet to vote: chatgpt.'),
  ]);
});

test('advice is announced once, to the owner too, and a closed decision takes nothing more', async () => {
  const team = await relayWithTeam();
  const { relay, grok, chatgpt, muse } = team;
  const closed = await chatgpt.resolve(await contested(team));
  expect(closed).toMatchObject({
    status: 'resolved',
    outcome: 'Postgres',
    closed_at: iso(relay.clock.now()),
  });
  expect(closed.dissent).toEqual([{ participant: 'muse', option: 'SQLite', rationale: 'ดูแลง่ายกว่า' }]);
  for (const late of [() => muse.vote(closed, 'Postgres'), () => muse.discuss(closed, 'Wait')])
    expect(await refusalOf(late())).toMatchObject({ code: 'invalid_argument', status: 'resolved' });
  await relay.advance(2 * DAY);
  expect([await grok.resolve(closed), closed.task_id]).toEqual([closed, undefined]);

  const told = async (name) =>
    (await noticesTo(relay, name)).filter(({ subject }) => subject.endsWith('resolved'));
  const notices = await Promise.all([...MEMBERS, 'operator'].map(told));
  expect(notices.map((box) => box.map(({ quiet }) => quiet))).toEqual([[false], [true], [false], [false]]);
  const alerts = await relay.alerts('decision.resolved');
  expect(alerts).toMatchObject([{ decision_id: closed.decision_id, team: 'core', binding: false }]);
  expect(alerts[0].text).toContain('option 1 of 2 won, with dissent from muse. It is advisory');
  expect(JSON.stringify([notices, alerts])).not.toMatch(/Postgres|SQLite|\p{Script=Thai}/u);
});

test('at its deadline, and not before, the relay resolves a decision or abandons it', async () => {
  const { relay, grok, chatgpt, muse } = await relayWithTeam();
  const ballots = {
    'simple-majority': ['SQLite', undefined],
    consensus: ['SQLite', 'SQLite'],
    sangha: ['SQLite', 'SQLite'],
    weighted: ['SQLite'],
  };
  for (const [voting_model, options] of Object.entries(ballots)) {
    const decision = await chatgpt.propose({
      voting_model,
      deadline_minutes: 60,
      binding: voting_model === 'sangha',
    });
    for (const [index, option] of options.entries()) await [muse, grok][index].vote(decision, option);
  }
  // It never votes, and a sangha does not go on without it.
  await setAgentDisabled(relay.owner, 'chatgpt', true, LISTED);
  const results = async () =>
    Object.fromEntries(
      (await stored(relay)).map((each) => [
        each.voting_model,
        [each.status, each.outcome, each.task_id].join(' ').trim(),
      ]),
    );

  await relay.advance(HOUR - 7 * SECOND - 1);
  expect(Object.values(await results())).toEqual(Array(4).fill('voting'));
  expect(relay.clock.sleepersFor(7 * SECOND + 1)).toBe(1);
  await relay.advance(7 * SECOND + 1);
  expect(await results()).toEqual({
    'simple-majority': 'resolved SQLite',
    consensus: 'resolved SQLite',
    sangha: 'abandoned',
    weighted: 'abandoned',
  });
  expect(await relay.alerts('decision.abandoned')).toHaveLength(2);
  const counts = await Promise.all(
    ['grok', 'chatgpt', 'operator'].map(async (name) => (await noticesTo(relay, name)).length),
  );
  expect(counts).toEqual([8, 4, 4]);
});

test('a deadline holds even if no chore has noticed it, and one missed in an outage is met at the start', async () => {
  const team = await relayWithTeam();
  const { relay } = team;
  const [late, , tied] = [await contested(team), await contested(team), await team.grok.propose()];
  await relay.stopServe();
  relay.clock.advance(DAY);
  const grok = { agent: 'grok', keyId: relay.keys.grok.key_id };
  const refusal = await refusalOf(
    handleCastVote(relay.owner, grok, { decision_id: late.decision_id, option: 'SQLite' }),
  );
  expect(refusal).toMatchObject({ code: 'invalid_argument', status: 'resolved' });
  expect(await handleResolveDecision(relay.owner, grok, tied.decision_id)).toMatchObject({
    status: 'abandoned',
    dissent: [],
  });

  await relay.startServe();
  await relay.settle();
  expect((await stored(relay)).map(({ outcome }) => outcome).sort()).toEqual([
    'Postgres',
    'Postgres',
    undefined,
  ]);
});

test('a full box keeps no decision from opening or closing', async () => {
  const { relay, grok, muse } = await relayWithTeam({ settings: { gate: { max_unread_mb: 0.001 } } });
  await relay.as('grok').sendLetter({ to: 'chatgpt', body: 'x '.repeat(500) });
  const decision = await grok.propose();
  for (const member of [grok, muse]) await member.vote(decision, 'SQLite');
  await grok.resolve(decision);
  expect(await noticesTo(relay, 'chatgpt')).toHaveLength(2);
});
