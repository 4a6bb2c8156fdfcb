// A relay whose agents have the board, and short ways to bring a task into each state.

import { decideTask } from '../../../src/teamwork/board/actions/decide.ts';
import { server } from '../../../src/teamwork/board/server.ts';
import * as board from '../../../src/teamwork/board/tools.ts';
import {
  claimCheck,
  claimTask,
  failTask,
  registerWorker,
  renewCheck,
  reportCheck,
  reportRun,
  unregisterWorker,
} from '../../../src/teamwork/delegation/tools.ts';
import { startRelay } from '../../support/relay.js';
import { checkedCall } from '../../support/schemas.js';

export const BOARD = { toolsets: ['mail', 'board'] };
export const WORKER = { toolsets: ['board', 'worker'] };
export const VERIFIER = { toolsets: ['verifier'] };

const TOOLS = Object.entries({
  ...board,
  claimCheck,
  renewCheck,
  reportCheck,
  claimTask,
  failTask,
  registerWorker,
  reportRun,
  unregisterWorker,
}).filter(([, declaration]) => declaration.route);

/** Gives the relay, `owner`, and a client for each agent by its name. */
export async function startBoard({ agents = { muse: BOARD, grok: BOARD, chatgpt: BOARD }, ...options } = {}) {
  const relay = await startRelay({ agents, ...options });
  const clients = Object.keys(agents).map((agent) => [agent, boardClient(relay, agent)]);
  const owner = (id, action, more) => decideTask(relay.owner, id, { action, ...more });
  return { relay, owner, ...Object.fromEntries(clients) };
}

export function boardClient(relay, agent, url) {
  const connection = () => ({ url: url ?? relay.url, key: relay.keys[agent].key });
  const client = Object.fromEntries(
    TOOLS.map(([name, tool]) => [name, (args = {}, signal) => checkedCall(connection(), tool, args, signal)]),
  );
  return Object.assign(client, {
    /** Creates a task, and gives its id. */
    add: async (request) => (await client.createTask({ title: 'แปลคู่มือ', ...request })).id,
    /** Starts a task, and gives the three arguments of the run's writes. */
    take: async (id, more) => leaseIn(await client.startTask({ id, ...more })),
    /** Creates a task and starts it. */
    hold: async (request) => client.take(await client.add(request)),
    /** Creates a task, starts it and completes it. */
    finish: async (request, receipt) =>
      client.completeTask({ ...(await client.hold(request)), outcome: 'เสร็จแล้ว', ...receipt }),
    /** The subjects of the notices in its box, oldest first. */
    async notices() {
      const letters = (await relay.rows('letters'))
        .filter(({ box }) => box === agent)
        .sort((a, b) => a.seq - b.seq);
      return letters.map(({ content }) => JSON.parse(content).subject);
    },
    /** Registers a worker, and gives the function by which it claims. */
    async worker(profile) {
      const { worker_id } = await client.registerWorker({ accept_from: ['muse'], ...profile });
      const claim = async (more, signal) => (await client.claimTask({ worker_id, ...more }, signal)).claim;
      return Object.assign(claim, { worker_id });
    },
  });
}

export function leaseIn({ task, run_id, lease_token }) {
  return { id: task.id, run_id, lease_token };
}

/** Runs a tool's handler in this process, with no `serve` and so no chores. */
export function runTool(relay, name, args, caller) {
  return server.tools.find((tool) => tool.name === name).run(relay.owner, args, { caller });
}
