// A binding outcome makes one task: through real clients, racing replicas, and a process that dies.

import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { DAY } from '../../../src/platform/clock.ts';
import { ROOT } from '../../support/home.js';
import { callTool, mcpClient } from '../../support/mcp.js';
import { contested, MEMBERS, membersOf, noticesTo, PROPOSAL, relayWithTeam } from '../support/council.js';

const toolsOf = async (relay, name, era = 2026) => {
  const client = await mcpClient(era, relay.url, relay.keys[name].key);
  return Object.assign((tool, args) => callTool(client, tool, args), { client });
};

async function threeClients(options) {
  const { relay } = await relayWithTeam(options);
  const [grok, chatgpt, muse] = await Promise.all(
    MEMBERS.map((name, index) => toolsOf(relay, name, index ? 2026 : 2025)),
  );
  /** Postgres by two to one, and muse weighs three. */
  async function split(proposal) {
    const { decision_id } = await grok('propose_decision', { ...PROPOSAL, ...proposal });
    await muse('discuss_decision', { decision_id, message: 'เครื่องเดียวก็พอ' });
    await grok('cast_vote', { decision_id, option: 'postgres', rationale: 'Replicas.' });
    await chatgpt('cast_vote', { decision_id, option: 'POSTGRES' });
    await muse('cast_vote', { decision_id, option: 'SQLite', rationale: 'ดูแลง่ายกว่า' });
    return { decision_id };
  }
  return { relay, grok, chatgpt, muse, split };
}

test('three MCP clients take one split vote through all four models', async () => {
  const { relay, grok, chatgpt, muse, split } = await threeClients();
  expect(grok.client.getInstructions()).toContain('cast_vote');
  expect(await chatgpt('resolve_decision', await split())).toMatchObject({
    outcome: 'Postgres',
    dissent: [{ participant: 'muse', option: 'SQLite', rationale: 'ดูแลง่ายกว่า' }],
  });
  expect(await chatgpt('resolve_decision', await split({ voting_model: 'weighted' }))).toMatchObject({
    outcome: 'SQLite',
    dissent: [
      { participant: 'grok', option: 'Postgres', rationale: 'Replicas.' },
      { participant: 'chatgpt', option: 'Postgres' },
    ],
  });

  const [consensus, sangha] = [
    await split({ voting_model: 'consensus' }),
    await split({ voting_model: 'sangha' }),
  ];
  for (const decision of [consensus, sangha])
    expect((await grok('resolve_decision', decision)).error).toMatchObject({
      code: 'not_decided',
      reason: 'split',
    });
  await muse('cast_vote', { ...consensus, abstain: true });
  expect(await grok('resolve_decision', consensus)).toMatchObject({ outcome: 'Postgres', dissent: [] });
  await relay.advance(DAY);
  const abandoned = await muse('get_decision', sangha);
  expect([abandoned.status, abandoned.outcome, abandoned.votes.length]).toEqual(['abandoned', undefined, 3]);
  expect(await relay.rows('tasks')).toEqual([]);
});

test("a binding outcome goes through a plan and the owner's approval to done, whatever the hourly limit", async () => {
  const { relay, grok, chatgpt, split } = await threeClients({ settings: { board: { tasks_per_hour: 1 } } });
  await grok('create_task', { title: 'The one task of this hour' });
  expect((await grok('create_task', { title: 'One more' })).error.code).toBe('quota_exceeded');
  const decision = await split({ binding: true });
  const { task_id: id } = await chatgpt('resolve_decision', decision);
  const task = await chatgpt('get_task', { id });
  expect(task).toMatchObject({
    ...decision,
    status: 'todo',
    created_by: 'grok',
    needs_plan: true,
    title: `Postgres (${PROPOSAL.question})`,
  });
  expect(JSON.stringify(task)).not.toContain('ดูแลง่ายกว่า');
  expect((await noticesTo(relay, 'operator')).at(-1).body).toContain(id);

  const start = async () => {
    const { run_id, lease_token } = await chatgpt('start_task', { id });
    return { id, run_id, lease_token };
  };
  const run = await start();
  const complete = () => chatgpt('complete_task', { ...run, outcome: 'Moved.' });
  expect((await complete()).error.code).toBe('plan_required');
  await chatgpt('submit_plan', { ...run, plan: 'Back up, restore, switch.' });
  await relay.home.json(['task', 'approve', id]);
  expect((await complete()).status).toBe('done');
});

test('the longest and strangest words still make a task', async () => {
  const { relay, grok, muse } = await relayWithTeam();
  const [question, option] = [`\0\ud800${'🔔'.repeat(1998)}`, `\0\n${'ก'.repeat(198)}`];
  const decision = await grok.propose({ question, options: [option, 'No'], binding: true });
  for (const member of [grok, muse]) await member.vote(decision, option);
  const task = await (await toolsOf(relay, 'grok'))('get_task', {
    id: (await grok.resolve(decision)).task_id,
  });
  expect([[...task.title].length, task.description]).toEqual([
    200,
    expect.stringContaining('🔔'.repeat(1998)),
  ]);
});

/** All that closing leaves behind, which must be there once or not at all. */
async function traces(relay) {
  const [decisions, tasks] = [await relay.rows('decisions'), await relay.rows('tasks')];
  const closed = decisions.filter(({ seal }) => seal).map(({ content }) => JSON.parse(content));
  expect(closed.map(({ task_id }) => task_id).sort()).toEqual(tasks.map(({ id }) => id).sort());
  return [closed, await noticesTo(relay, 'operator'), await relay.alerts('decision.resolved')].map(
    ({ length }) => length,
  );
}

test('resolves and a late vote that race through two replicas give one outcome and one task', async () => {
  const team = await relayWithTeam({ profile: { sends_per_hour: 100 } });
  const { relay } = team;
  const decisions = [];
  for (let count = 0; count < 8; count++) decisions.push(await contested(team, { binding: true }));
  await relay.stopServe();
  const replicas = (await Promise.all([1, 2].map(() => relay.home.launch('serve')))).map(({ said }) =>
    membersOf(relay, () => said.url),
  );

  for (const [index, decision] of decisions.entries()) {
    const resolving = () =>
      replicas.flatMap((replica) => MEMBERS.map((name) => replica[name].resolve(decision)));
    const early = index % 2 ? resolving() : [];
    const change = replicas[0].chatgpt.vote(decision, 'SQLite').then(
      () => 'SQLite',
      ({ details }) => details.status === 'resolved' && 'Postgres',
    );
    const [first, ...others] = await Promise.all([...early, ...resolving()]);
    for (const answer of others) expect(answer).toEqual(first);
    expect(first.outcome).toBe(await change);
  }
  expect(await traces(relay)).toEqual([8, 8, 8]);
});

test('two replicas that meet one deadline close it once', async () => {
  const team = await relayWithTeam();
  await contested(team, { binding: true });
  await team.relay.startServe();
  await team.relay.advance(DAY);
  expect(await traces(team.relay)).toEqual([1, 1, 1]);
});

/** A process that resolves, and is killed with everything written: just before the commit, or just after. */
function dyingResolve({ home }, { decision_id }, when) {
  const from = (path) => JSON.stringify(pathToFileURL(join(ROOT, 'dist', path)));
  const script = `
    import { openRelay } from ${from('app/relay.js')};
    import { systemClock } from ${from('platform/clock.js')};
    import { homeAt } from ${from('platform/config/home.js')};
    import { handleResolveDecision } from ${from('teamwork/council/close.js')};
    const relay = await openRelay('dying', { home: homeAt('.'), env: process.env, clock: systemClock, logTo: process.stderr });
    const die = () => process.kill(process.pid, 'SIGKILL');
    const write = relay.store.write.bind(relay.store);
    relay.store.write = (work) => ${when === 'before' ? 'write((tx) => work(tx).then(die))' : 'write(work).then(die)'};
    await handleResolveDecision(relay, { agent: 'grok' }, '${decision_id}');`;
  return home.spawn(['--input-type=module', '-e', script], { program: [process.execPath] });
}

test.each([
  ['before', 0],
  ['after', 1],
])('a kill just %s the commit of a resolve leaves all of it or nothing', async (when, left) => {
  const team = await relayWithTeam();
  const decision = await contested(team, { binding: true });
  const { child, ended } = dyingResolve(team.relay, decision, when);
  expect([(await ended).stderr, child.signalCode]).toEqual(['', 'SIGKILL']);
  expect(await traces(team.relay)).toEqual([left, left, left]);
  expect((await team.muse.resolve(decision)).outcome).toBe('Postgres');
  expect(await traces(team.relay)).toEqual([1, 1, 1]);
});
