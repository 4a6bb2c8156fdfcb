import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { handleFailTask } from '../board/actions/progress.ts';
import { verifierWarnings } from '../board/rules/verification.ts';
import { withCaller } from '../board/with-caller.ts';
import { handleClaimCheck, handleRenewCheck, handleReportCheck } from './check-claims.ts';
import { budgetWarnings } from './prices.ts';
import { handleRegisterWorker, handleUnregisterWorker } from './registry.ts';
import { handleReportRun } from './run-reports.ts';
import { handleClaimTask } from './task-claims.ts';
import * as workers from './tools.ts';
import { claimCheck, renewCheck, reportCheck } from './tools.ts';

export const server: FeatureServer = {
  warnings: async ({ settings }) => [...verifierWarnings(settings), ...budgetWarnings(settings)],
  tools: [
    implementTool(workers.registerWorker, withCaller(handleRegisterWorker)),
    implementTool(workers.unregisterWorker, withCaller(handleUnregisterWorker)),
    implementTool(workers.claimTask, withCaller(handleClaimTask)),
    implementTool(workers.reportRun, withCaller(handleReportRun)),
    implementTool(workers.failTask, withCaller(handleFailTask)),
    implementTool(claimCheck, withCaller(handleClaimCheck)),
    implementTool(renewCheck, withCaller(handleRenewCheck)),
    implementTool(reportCheck, withCaller(handleReportCheck)),
  ],
};
