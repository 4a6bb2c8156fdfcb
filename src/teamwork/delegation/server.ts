import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { verifierWarnings } from '../board/rules/verification.ts';
import { handleClaimCheck, handleRenewCheck, handleReportCheck } from './check-claims.ts';
import { budgetWarnings } from './prices.ts';
import { handleRegisterWorker, handleUnregisterWorker, workersOnlineGauge } from './registry.ts';
import { handleFailTask, handleReportRun } from './run-reports.ts';
import { handleClaimTask, reserveWorkerRun } from './task-claims.ts';
import * as tools from './tools.ts';

export const server: FeatureServer = {
  services: () => ({ reserveWorkerRun }),
  gauges: [workersOnlineGauge],
  warnings: async ({ settings }) => [...verifierWarnings(settings), ...budgetWarnings(settings)],
  tools: [
    implementTool(tools.registerWorker, handleRegisterWorker),
    implementTool(tools.unregisterWorker, handleUnregisterWorker),
    implementTool(tools.claimTask, handleClaimTask),
    implementTool(tools.reportRun, handleReportRun),
    implementTool(tools.failTask, handleFailTask),
    implementTool(tools.claimCheck, handleClaimCheck),
    implementTool(tools.renewCheck, handleRenewCheck),
    implementTool(tools.reportCheck, handleReportCheck),
  ],
};
