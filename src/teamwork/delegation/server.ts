import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { budgetWarnings } from '../board/cost.ts';
import { fail } from '../board/progress.ts';
import { verifierWarnings } from '../board/verifiers.ts';
import { withCaller } from '../board/with-caller.ts';
import { register, unregister } from '../board/workers.ts';
import { claimCheck, renewCheck, reportCheck } from './check-tools.ts';
import { judge, keepCheck, takeCheck } from './checking.ts';
import { claim } from './claim.ts';
import { report } from './sightings.ts';
import * as workers from './worker-tools.ts';

export const server: FeatureServer = {
  warnings: async ({ settings }) => [...verifierWarnings(settings), ...budgetWarnings(settings)],
  tools: [
    implementTool(workers.registerWorker, withCaller(register)),
    implementTool(workers.unregisterWorker, withCaller(unregister)),
    implementTool(workers.claimTask, withCaller(claim)),
    implementTool(workers.reportRun, withCaller(report)),
    implementTool(workers.failTask, withCaller(fail)),
    implementTool(claimCheck, withCaller(takeCheck)),
    implementTool(renewCheck, withCaller(keepCheck)),
    implementTool(reportCheck, withCaller(judge)),
  ],
};
