// node bench/council.js: voting and listing with 10,000 decisions stored, against 100. It exits with 1 if
// one takes more than 1.5 times as long. docs/internals/performance.md has the method.

import { cpus } from 'node:os';
import { handleResolveDecision } from '../dist/teamwork/council/close.js';
import { handleProposeDecision } from '../dist/teamwork/council/propose.js';
import { insertDecision, newDecisionId, updateDecision } from '../dist/teamwork/council/records.js';
import { handleCastVote } from '../dist/teamwork/council/vote.js';
import { BenchRelay } from './speed/bench-relay.js';
import { Client } from './speed/client.js';
import { byTurns } from './speed/timing.js';

const [FEW, MANY] = [100, 10_000];
const ROUNDS = 300;
const BAR = 1.5;

const MEMBERS = ['grok', 'chatgpt', 'muse'];
const OPTIONS = ['Postgres', 'SQLite'];
const SITE = {
  settings: { teams: { core: { members: MEMBERS }, early: { members: MEMBERS } } },
  agents: MEMBERS,
  profile: { toolsets: ['mail', 'council'] },
};

/** One open record and one resolved, made as agents would make them. */
async function samples({ owner }) {
  const callers = MEMBERS.map((agent) => ({ agent, keyId: agent, sendsPerHour: 2 }));
  const proposal = {
    team: 'core',
    question: 'Which one?',
    options: OPTIONS,
    voting_model: 'simple-majority',
  };
  const { notice: _, ...open } = await handleProposeDecision(owner, callers[0], proposal);
  const { decision_id } = open;
  for (const caller of callers) await handleCastVote(owner, caller, { decision_id, option: OPTIONS[0] });
  const { status, votes, outcome, closed_at } = await handleResolveDecision(owner, callers[0], decision_id);
  return { open, closing: { status, votes, outcome, closed_at } };
}

/**
 * Stores and signs copies of the samples. The oldest 25 are of the team `early` and resolved, so that a
 * filter must reach past all the others. Of those others every second one is open. Gives the open ones' ids.
 */
async function fill(site, count) {
  const { owner } = site;
  const { open, closing } = await samples(site);
  const ids = [];
  await owner.store.write(async (tx) => {
    for (let number = 1; number < count; number++) {
      const [decision_id, team] = [newDecisionId(), number <= 25 ? 'early' : 'core'];
      const stored = await insertDecision(owner, tx, { ...open, decision_id, team });
      if (team === 'core' && number % 2) ids.push(decision_id);
      else await updateDecision(owner, tx, stored, closing);
    }
  });
  return ids;
}

async function callsOn(site, count) {
  const open = await fill(site, count);
  // As many on both sites, spread over the whole store, so that the records grow alike.
  const voted = Array.from({ length: 30 }, (_, index) => open[Math.floor((index * open.length) / 30)]);
  const client = new Client((await site.launch('serve')).url);
  const list = (filters) => () => client.call(site.keys.grok, 'list_decisions', filters);
  let cast = 0;
  return {
    list: list({}),
    'list the open': list({ status: 'open' }),
    'list the oldest team': list({ team: 'early', status: 'resolved' }),
    vote() {
      const key = site.keys[MEMBERS[Math.floor(cast / voted.length) % MEMBERS.length]];
      const ballot = {
        decision_id: voted[cast++ % voted.length],
        option: OPTIONS[1],
        rationale: 'It is simpler.',
      };
      return client.call(key, 'cast_vote', ballot);
    },
  };
}

console.log(`Node.js ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
await BenchRelay.with(SITE, (small) =>
  BenchRelay.with(SITE, async (large) => {
    const calls = [await callsOn(small, FEW), await callsOn(large, MANY)];
    for (const name of Object.keys(calls[0])) {
      const [few, many] = await byTurns(ROUNDS, [calls[0][name], calls[1][name]]);
      const missed = many > BAR * few;
      const times = `${few.toFixed(2)} ms with ${FEW}, ${many.toFixed(2)} ms with ${MANY.toLocaleString('en')}`;
      console.log(
        `${name.padEnd(22)}${times}: ${(many / few).toFixed(2)} times, ${missed ? 'MISSED' : 'met'}: at most ${BAR}`,
      );
      if (missed) process.exitCode = 1;
    }
  }),
);
