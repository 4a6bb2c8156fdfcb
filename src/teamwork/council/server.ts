import type { FeatureServer } from '../../feature.ts';
import type { Chore } from '../../platform/chores/chore.ts';
import { DAY } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { deadlineChore } from './deadlines.ts';
import {
  castVote,
  discussDecision,
  getDecision,
  INSTRUCTIONS,
  listDecisions,
  proposeDecision,
  resolveDecision,
} from './tools.ts';

const work = () => import('./work.ts');

export const server: FeatureServer = {
  instructions: INSTRUCTIONS,
  tools: [
    implementTool(proposeDecision, async (relay: Relay, args, { caller }) =>
      (await work()).handleProposeDecision(relay, caller, args),
    ),
    implementTool(discussDecision, async (relay: Relay, args, { caller }) =>
      (await work()).handleDiscussDecision(relay, caller, args),
    ),
    implementTool(castVote, async (relay: Relay, args, { caller }) =>
      (await work()).handleCastVote(relay, caller, args),
    ),
    implementTool(resolveDecision, async (relay: Relay, { decision_id }, { caller }) =>
      (await work()).handleResolveDecision(relay, caller, decision_id),
    ),
    implementTool(getDecision, async (relay: Relay, { decision_id, proof }, { caller }) =>
      (await work()).handleGetDecision(relay, caller.agent, decision_id, proof),
    ),
    implementTool(listDecisions, async (relay: Relay, args, { caller }) =>
      (await work()).handleListDecisions(relay, caller.agent, args),
    ),
  ],
  chores: (relay) => [deadlineChore(relay), supersededTasks(relay)],
  warnings: async (context) => (await import('./checks.ts')).memberWarnings(context),
};

function supersededTasks(relay: Relay): Chore {
  return {
    name: 'mark superseded tasks',
    pauseMs: DAY,
    async run() {
      const successors = relay.store.db
        .selectFrom('decisions')
        .select('id')
        .where('supersedes', 'is not', null);
      for (const { id } of await successors.execute()) await (await work()).markSupersededTask(relay, id);
    },
  };
}
