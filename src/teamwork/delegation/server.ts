import type { FeatureServer } from '../../feature.ts';
import { implement } from '../../platform/tools/tool.ts';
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
    implement(workers.registerWorker, withCaller(register)),
    implement(workers.unregisterWorker, withCaller(unregister)),
    implement(workers.claimTask, withCaller(claim)),
    implement(workers.reportRun, withCaller(report)),
    implement(workers.failTask, withCaller(fail)),
    implement(claimCheck, withCaller(takeCheck)),
    implement(renewCheck, withCaller(keepCheck)),
    implement(reportCheck, withCaller(judge)),
  ],
};
