// A relay with a team, and the council's tools as functions.

import { text } from 'node:stream/consumers';
import * as tools from '../../../src/teamwork/council/tools.ts';
import { exportDecision } from '../../../src/teamwork/council/views.ts';
import { startRelay } from '../../support/relay.js';
import { checkedCall } from '../../support/schemas.js';

export const MEMBERS = ['grok', 'chatgpt', 'muse'];
export const CORE = { members: MEMBERS, weights: { muse: 3 } };
export const PROPOSAL = { team: 'core', question: 'ใช้ฐานข้อมูลไหนดี', options: ['Postgres', 'SQLite'] };

const MEMBER = { toolsets: ['mail', 'board', 'council'] };

/** claude has the toolset, and is in no team unless `teams` says so. */
export async function relayWithTeam({ teams = { core: CORE }, settings, profile, ...options } = {}) {
  const agents = Object.fromEntries([...MEMBERS, 'claude'].map((name) => [name, { ...MEMBER, ...profile }]));
  const relay = await startRelay({ settings: { teams, ...settings }, agents, ...options });
  return { relay, ...membersOf(relay) };
}

export function membersOf(relay, url) {
  return Object.fromEntries([...MEMBERS, 'claude'].map((name) => [name, memberOf(relay, name, url)]));
}

export function memberOf(relay, name, url = () => relay.url) {
  const use = (tool, args) => checkedCall({ url: url(), key: relay.keys[name].key }, tool, args);
  return {
    propose: (args) => use(tools.proposeDecision, { ...PROPOSAL, ...args }),
    discuss: ({ decision_id }, message, args) =>
      use(tools.discussDecision, { decision_id, message, ...args }),
    /** Without an option it abstains. */
    vote: ({ decision_id }, option, args) =>
      use(tools.castVote, { decision_id, option, abstain: option === undefined, ...args }),
    resolve: ({ decision_id }) => use(tools.resolveDecision, { decision_id }),
    get: ({ decision_id }, args) => use(tools.getDecision, { decision_id, ...args }),
    list: (args = {}) => use(tools.listDecisions, args),
  };
}

/** Proposed by grok, with a turn each from grok and muse, and Postgres two to one. It is still open. */
export async function contested({ grok, chatgpt, muse }, proposal) {
  const decision = await grok.propose(proposal);
  await grok.discuss(decision, 'We will need replicas.');
  await muse.discuss(decision, 'เครื่องเดียวก็พอ');
  await grok.vote(decision, 'Postgres');
  await chatgpt.vote(decision, 'Postgres');
  return muse.vote(decision, 'SQLite', { rationale: 'ดูแลง่ายกว่า' });
}

export const exportOf = ({ owner }, { decision_id }) => text(exportDecision(owner, decision_id));

/** The letters from `relay` in a box, oldest first. */
export async function noticesTo(relay, box) {
  const letters = (await relay.rows('letters')).filter((row) => row.box === box && row.sender === 'relay');
  return letters
    .sort((a, b) => a.seq - b.seq)
    .map((row) => ({ ...JSON.parse(row.content), quiet: row.quiet === 1 }));
}
