import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { memberWarnings } from './checks.ts';
import { deadlineChore, supersededTasksChore } from './chores.ts';
import { handleResolveDecision } from './close.ts';
import { handleDiscussDecision } from './discuss.ts';
import { handleProposeDecision } from './propose.ts';
import * as tools from './tools.ts';
import { handleGetDecision, handleListDecisions } from './views.ts';
import { handleCastVote } from './vote.ts';

export const server: FeatureServer = {
  instructions: tools.INSTRUCTIONS,
  tools: [
    implementTool(tools.proposeDecision, (relay, args, { caller }) =>
      handleProposeDecision(relay, caller, args),
    ),
    implementTool(tools.discussDecision, (relay, args, { caller }) =>
      handleDiscussDecision(relay, caller, args),
    ),
    implementTool(tools.castVote, (relay, args, { caller }) => handleCastVote(relay, caller, args)),
    implementTool(tools.resolveDecision, (relay, { decision_id }, { caller }) =>
      handleResolveDecision(relay, caller, decision_id),
    ),
    implementTool(tools.getDecision, (relay, { decision_id, proof }, { caller }) =>
      handleGetDecision(relay, caller.agent, decision_id, proof),
    ),
    implementTool(tools.listDecisions, (relay, args, { caller }) =>
      handleListDecisions(relay, caller.agent, args),
    ),
  ],
  chores: (relay) => [deadlineChore(relay), supersededTasksChore(relay)],
  warnings: memberWarnings,
};
