import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { handleRequestInput, handleSubmitPlan } from './actions/ask.ts';
import { handleCreateTask } from './actions/create.ts';
import { handleCompleteTask, handleReleaseTask, handleReportProgress } from './actions/progress.ts';
import { handleStartTask } from './actions/start.ts';
import { handleUpdateTask } from './actions/update.ts';
import { boardGauges } from './gauges.ts';
import { scheduleChore } from './schedules/chore.ts';
import { timeoutChore } from './store/read-write.ts';
import * as tools from './tools.ts';
import { handleGetBoardState, handleGetMyWork } from './views/overview.ts';
import { handleGetTask } from './views/record.ts';
import { handleSearchTasks } from './views/search.ts';

export const server: FeatureServer = {
  instructions: tools.INSTRUCTIONS,
  gauges: boardGauges,
  chores: (relay) => [timeoutChore(relay), scheduleChore(relay)],
  tools: [
    implementTool(tools.createTask, handleCreateTask),
    implementTool(tools.updateTask, handleUpdateTask),
    implementTool(tools.getMyWork, handleGetMyWork),
    implementTool(tools.startTask, handleStartTask),
    implementTool(tools.reportProgress, handleReportProgress),
    implementTool(tools.requestInput, handleRequestInput),
    implementTool(tools.submitPlan, handleSubmitPlan),
    implementTool(tools.completeTask, handleCompleteTask),
    implementTool(tools.releaseTask, handleReleaseTask),
    implementTool(tools.getTask, handleGetTask),
    implementTool(tools.searchTasks, handleSearchTasks),
    implementTool(tools.getBoardState, handleGetBoardState),
  ],
};
