import { expect, test } from 'vitest';
import { z } from 'zod';
import { callRelay } from '../../../src/http/rest/client.ts';
import { DAY, HOUR, iso, MINUTE } from '../../../src/platform/clock.ts';
import { setAgentDisabled, updateAgent } from '../../../src/relay/access/agents.ts';
import { proposeDecision } from '../../../src/teamwork/council/tools.ts';
import { doctorReport } from '../../support/doctor.js';
import { LISTED, refusalOf } from '../../support/relay.js';
import { fakeGithubToken } from '../../support/secrets.js';
import { CORE, contested, MEMBERS, noticesTo, PROPOSAL, relayWithTeam } from '../support/council.js';

test('a proposal fixes the rules, costs one send, and is told to the team in none of its words', async () => {
  const { relay, grok, muse } = await relayWithTeam();
  const now = relay.clock.now();
  const decision = await grok.propose({
    team: ' Core ',
    options: [' Postgres ', 'SQLite'],
    evidence_links: ['a.md', ' a.md'],
  });
  expect(decision).toEqual({
    ...PROPOSAL,
    decision_id: expect.stringMatching(/^dec_\w{20}$/),
    status: 'proposed',
    proposer: 'grok',
    voting_model: 'simple-majority',
    binding: false,
    participants: MEMBERS,
    weights: { grok: 1, chatgpt: 1, muse: 3 },
    quorum: 2,
    rounds: [],
    votes: [],
    positions: [],
    independent_votes: true,
    dissent: [],
    evidence_links: ['a.md'],
    opened_at: iso(now),
    deadline: iso(now + DAY),
    notice: expect.stringContaining("not your owner's"),
  });
  expect(await muse.get({ decision_id: ` ${decision.decision_id.toUpperCase()}` })).toEqual(decision);
  expect((await relay.as('grok').getStatus()).quota.remaining).toBe(19);

  const notices = await Promise.all([...MEMBERS, 'claude', 'operator'].map((name) => noticesTo(relay, name)));
  expect(notices.map((box) => box.map(({ quiet }) => quiet))).toEqual([[true], [false], [false], [], []]);
  expect(notices[1][0].body).toContain(decision.decision_id);
  expect(JSON.stringify(notices)).not.toMatch(/Postgres|SQLite|\p{Script=Thai}/u);
});

test('participants, weights and quorum outlast a change of the team, and its end', async () => {
  const { relay, grok, chatgpt, muse, claude } = await relayWithTeam();
  const decision = await grok.propose({ voting_model: 'weighted' });
  await relay.restart({ teams: { core: { members: ['grok', 'claude'], weights: { grok: 9 }, quorum: 1 } } });
  expect((await refusalOf(claude.vote(decision, 'Postgres'))).code).toBe('forbidden');
  expect((await refusalOf(muse.propose())).code).toBe('forbidden');
  await grok.vote(decision, 'Postgres');
  expect((await refusalOf(grok.resolve(decision))).reason).toBe('no_quorum');

  await relay.restart({});
  await muse.vote(decision, 'SQLite');
  expect(await chatgpt.resolve(decision)).toMatchObject({ outcome: 'SQLite', participants: MEMBERS });
  expect((await muse.list({ team: 'core' })).decisions).toHaveLength(1);
});

test('an outsider is forbidden everything, and so is a member without the toolset', async () => {
  const { relay, grok, muse, claude } = await relayWithTeam();
  const decision = await grok.propose();
  await updateAgent(relay.owner, 'muse', { toolsets: ['mail'] }, LISTED);
  for (const agent of [claude, muse]) {
    const calls = [
      agent.propose(),
      agent.discuss(decision, 'Hi'),
      agent.vote(decision, 'none'),
      agent.resolve(decision),
      agent.get(decision),
      agent.list({ team: 'core' }),
    ];
    const refusals = await Promise.all(calls.map(refusalOf));
    expect(refusals.map(({ code }) => code)).toEqual(Array(6).fill('forbidden'));
    expect(JSON.stringify(refusals)).not.toContain('Postgres');
  }
  expect(await claude.list()).toMatchObject({ decisions: [], teams: [] });
});

test('bad input is told what is valid, and spends nothing', async () => {
  const { relay, grok } = await relayWithTeam();
  const many = (count) => Array.from({ length: count }, (_, n) => `item ${n}`);
  const cases = [
    [{ team: 'other\0' }, 'invalid_argument', 'Your teams are: core.'],
    [{ options: ['Only'] }, 'invalid_argument', 'at least 2 items'],
    [{ options: ['Straße', 'B', ' STRASSE '] }, 'invalid_argument', 'options.2 is a duplicate of options.0'],
    [{ options: ['caf\u00e9', 'cafe\u0301'] }, 'invalid_argument', 'duplicate'],
    [{ options: ['A', ' '] }, 'invalid_argument', 'options.1 must not be empty'],
    [{ options: ['10.0.0.1', '10.0.0.1'], redact: true }, 'invalid_argument', 'duplicate'],
    [{ options: many(21) }, 'too_large', 'at most 20 items'],
    [{ options: ['A', 'ก'.repeat(201)] }, 'too_large', '200 characters'],
    [{ question: ' \n' }, 'invalid_argument', 'question must not be empty'],
    [{ question: '🔔'.repeat(2001) }, 'too_large', '2000 characters'],
    [{ evidence_links: many(11) }, 'too_large', 'at most 10 items'],
    [{ voting_model: 'dictator' }, 'invalid_argument', 'simple-majority, weighted, consensus, sangha'],
    [{ deadline_minutes: 59 }, 'invalid_argument', 'at least 60 for this team'],
    [{ deadline_minutes: 1e15 }, 'invalid_argument', 'at most 129600'],
    [{ supersedes: 'dec_\0' }, 'not_found', 'no decision with that id'],
  ];
  for (const [args, code, words] of cases)
    expect(await refusalOf(grok.propose(args))).toMatchObject({
      code,
      message: expect.stringContaining(words),
    });
  for (const table of ['decisions', 'sends', 'letters']) expect(await relay.rows(table)).toEqual([]);
});

test('arguments are read as models write them, and text comes back as it was', async () => {
  const { relay, grok } = await relayWithTeam({
    teams: { core: CORE, slow: { ...CORE, min_minutes: 2880 } },
  });
  const question = ' <b>ไป\0ไหม</b> \ud800\r\n';
  const written = {
    question,
    options: '["a, b", 2]',
    votingModel: ' Sangha',
    binding: 'true',
    deadlineMinutes: '60',
    evidence_links: 'x',
    supersedes: null,
  };
  const connection = { url: relay.url, key: relay.keys.grok.key };
  const decision = await grok.get(await callRelay(connection, proposeDecision, { team: 'core', ...written }));
  const deadline = iso(relay.clock.now() + 60 * MINUTE);
  expect(decision).toMatchObject({
    question,
    options: ['a, b', '2'],
    voting_model: 'sangha',
    binding: true,
    deadline,
    evidence_links: ['x'],
  });
  expect((await grok.propose({ team: 'slow' })).deadline).toBe(iso(relay.clock.now() + 2 * DAY));
});

test('every text passes the scanner, and a refused one leaves no character behind', async () => {
  const { relay, grok } = await relayWithTeam();
  const decision = await grok.propose();
  const secret = fakeGithubToken();
  const calls = (more) => [
    grok.propose({ question: `Use ${secret}?`, ...more }),
    grok.propose({ options: ['A', secret], ...more }),
    grok.propose({ evidence_links: [`https://example.com/?t=${secret}`], ...more }),
    grok.discuss(decision, secret, more),
    grok.discuss(decision, 'See this.', { evidence_links: ['fine', secret], ...more }),
    grok.vote(decision, 'SQLite', { rationale: secret, ...more }),
  ];
  const fields = ['question', 'options.1', 'evidence_links.0', 'body', 'evidence_links.1', 'rationale'];
  const refusals = await Promise.all(calls().map(refusalOf));
  expect(refusals.map(({ findings }) => findings[0].field)).toEqual(fields);
  expect(await grok.get(decision)).toEqual(decision);

  const scrubbed = await Promise.all(calls({ redact: true }));
  expect(scrubbed.map(({ redactions }) => redactions[0].field)).toEqual(fields);
  expect(scrubbed[0].question).toMatch(/^Use \[redacted: secret\/.*\]\?$/);
  expect(await relay.everythingKept()).not.toContain(secret);
});

test('proposals and letters share the quota, and a retry costs nothing even when it is spent', async () => {
  const { relay, grok, muse } = await relayWithTeam({ profile: { sends_per_hour: 3 } });
  const once = { idempotency_key: 'one' };
  await relay.as('grok').sendLetter({ to: 'muse', body: 'Hello', ...once });
  const twins = await Promise.all(Array.from({ length: 5 }, () => grok.propose(once)));
  expect(new Set(twins.map(({ decision_id }) => decision_id)).size).toBe(1);
  expect(twins.filter(({ duplicate }) => duplicate)).toHaveLength(4);

  const rivals = await Promise.all([1, 2, 3].map(() => grok.propose().catch((refusal) => refusal)));
  expect(rivals.map(({ code }) => code).sort()).toEqual(['quota_exceeded', 'quota_exceeded', undefined]);
  await muse.vote(twins[0], 'SQLite');
  const repeat = await grok.propose({ ...once, team: 'CORE', binding: false });
  expect(repeat).toMatchObject({ decision_id: twins[0].decision_id, duplicate: true, status: 'voting' });
  expect((await refusalOf(grok.propose({ ...once, binding: true }))).code).toBe('idempotency_conflict');
  expect((await muse.propose(once)).duplicate).toBeUndefined();
  expect(await noticesTo(relay, 'chatgpt')).toHaveLength(3);

  await relay.advance(12 * HOUR);
  expect((await grok.propose(once)).decision_id).not.toBe(twins[0].decision_id);
});

test('a closed decision is superseded by its own team, and a sangha only by a sangha', async () => {
  const team = await relayWithTeam({ teams: { core: CORE, pair: { members: ['grok', 'claude'] } } });
  const { grok, chatgpt, muse, claude } = team;
  const why = async (call) => (await refusalOf(call)).message;
  const first = await contested(team);
  const supersedes = first.decision_id;
  expect(await why(grok.propose({ supersedes }))).toContain('still open');
  const closed = await grok.resolve(first);
  expect(await why(grok.propose({ supersedes, team: 'pair' }))).toContain('team core, which alone');
  expect((await refusalOf(claude.propose({ supersedes, team: 'pair' }))).code).toBe('forbidden');

  const sangha = await grok.propose({ supersedes, voting_model: 'sangha' });
  expect([sangha.supersedes, await grok.get(first)]).toEqual([supersedes, closed]);
  for (const member of [grok, chatgpt, muse]) await member.vote(sangha, 'SQLite');
  await grok.resolve(sangha);
  const over = (voting_model) => muse.propose({ supersedes: sangha.decision_id, voting_model });
  for (const model of ['simple-majority', 'weighted', 'consensus'])
    expect(await why(over(model))).toContain('Only another');
  expect((await over('sangha')).supersedes).toBe(sangha.decision_id);
});

test('a member who cannot vote is warned of, and is a participant all the same', async () => {
  const members = [...MEMBERS, 'gemini'];
  const { relay, grok } = await relayWithTeam({ teams: { core: { members } } });
  expect(relay.serve.warnings).toContain(
    'teams names gemini, which is not an agent yet. Add it with: waxbell agent add gemini --toolsets mail,council',
  );
  await setAgentDisabled(relay.owner, 'chatgpt', true, LISTED);
  await updateAgent(relay.owner, 'muse', { toolsets: ['mail', 'board'] }, LISTED);
  expect((await doctorReport(relay)).problems.filter(({ check }) => check === 'teams')).toMatchObject([
    { severity: 'warning', detail: 'teams names chatgpt, which is disabled.' },
    { fix: 'Grant it with: waxbell agent set muse --toolsets mail,board,council' },
    { code: 'member_cannot_vote' },
  ]);
  expect(await grok.propose()).toMatchObject({ participants: members, quorum: 3 });
  expect((await relay.rows('boxes')).map(({ name }) => name).sort()).toEqual(['grok', 'muse', 'relay']);
});

test('/openapi.json describes exactly what the routes answer', async () => {
  const team = await relayWithTeam();
  const closed = await team.grok.resolve(await contested(team, { binding: true }));
  const open = await team.grok.propose({
    supersedes: closed.decision_id,
    question: 'At 10.0.0.1?',
    redact: true,
  });
  const { paths } = await (await fetch(`${team.relay.url}/openapi.json`)).json();
  const results = [
    [paths['/v1/decisions'].post, open],
    [paths['/v1/decisions'].get, await team.grok.list()],
    [paths['/v1/decisions/{decision_id}'].get, await team.grok.get(closed, { proof: true })],
    [
      paths['/v1/decisions/{decision_id}/discuss'].post,
      await team.grok.discuss(open, 'Hi', { evidence_links: 'x' }),
    ],
  ];
  for (const [{ responses }, result] of results) {
    const { schema } = responses[200].content['application/json'];
    expect(z.fromJSONSchema(schema).parse(result)).toEqual(result);
    expect(Object.keys(schema.properties)).toEqual(expect.arrayContaining(Object.keys(result)));
  }
});
