import type { FeatureServer } from '../../feature.ts';
import { ChangeWatcher } from '../../platform/change-watcher.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { verifierWarnings } from '../board/rules/verification.ts';
import { handleClaimCheck, handleRenewCheck } from './check-claims.ts';
import { handleReportCheck } from './check-reports.ts';
import { budgetWarnings } from './prices.ts';
import { handleRegisterWorker, handleUnregisterWorker, workersOnlineGauge } from './registered-workers.ts';
import { handleFailTask, handleReportRun } from './run-reports.ts';
import { handleClaimTask, reserveWorkerRun } from './task-claims.ts';
import * as tools from './tools.ts';
import { loadWorkerWaits } from './waits.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    /** Wakes the workers and checkers that wait for something to claim. */
    boardWatcher: ChangeWatcher;
  }
}

export const server: FeatureServer = {
  services: (relay) => ({
    boardWatcher: new ChangeWatcher(relay, { name: 'watch the board', topic: 'board' }),
    reserveWorkerRun,
    loadWorkerWaits,
  }),
  chores: (relay) => [relay.boardWatcher.chore()],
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
