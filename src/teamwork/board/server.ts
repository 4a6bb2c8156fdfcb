import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { handleRequestInput, handleSubmitPlan } from './actions/ask.ts';
import { handleCreateTask } from './actions/create.ts';
import { handleCompleteTask, handleReleaseTask, handleReportProgress } from './actions/progress.ts';
import { handleStartTask } from './actions/start.ts';
import { boardGauges } from './gauges.ts';
import { applyDueTimeouts, timeoutChore } from './store/read-write.ts';
import * as tasks from './tools.ts';
import { handleGetBoardState, handleGetMyWork } from './views/overview.ts';
import { handleGetTask } from './views/record.ts';
import { handleSearchTasks } from './views/search.ts';
import { BoardWatch } from './watch.ts';
import { withCaller } from './with-caller.ts';

export const server: FeatureServer = {
  services: (relay) => ({ boardWatch: new BoardWatch(relay) }),
  instructions: tasks.INSTRUCTIONS,
  gauges: boardGauges,
  chores: (relay) => [relay.boardWatch.chore(), timeoutChore(relay, () => applyDueTimeouts(relay))],
  tools: [
    implementTool(tasks.createTask, withCaller(handleCreateTask)),
    implementTool(tasks.getMyWork, withCaller(handleGetMyWork)),
    implementTool(tasks.startTask, withCaller(handleStartTask)),
    implementTool(tasks.reportProgress, withCaller(handleReportProgress)),
    implementTool(tasks.requestInput, withCaller(handleRequestInput)),
    implementTool(tasks.submitPlan, withCaller(handleSubmitPlan)),
    implementTool(tasks.completeTask, withCaller(handleCompleteTask)),
    implementTool(tasks.releaseTask, withCaller(handleReleaseTask)),
    implementTool(tasks.getTask, withCaller(handleGetTask)),
    implementTool(tasks.searchTasks, withCaller(handleSearchTasks)),
    implementTool(tasks.getBoardState, withCaller(handleGetBoardState)),
  ],
};
