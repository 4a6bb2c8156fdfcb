import type { FeatureServer } from '../../feature.ts';
import { implementTool } from '../../platform/tools/tool.ts';
import { ask, plan } from './ask.ts';
import { catchUp } from './board.ts';
import { complete } from './complete.ts';
import { create } from './create.ts';
import { boardGauges } from './gauges.ts';
import { boardState, myWork } from './overview.ts';
import { progress, release } from './progress.ts';
import { reaper } from './reaper.ts';
import { taskRecord } from './record.ts';
import { search } from './search.ts';
import { start } from './start.ts';
import * as tasks from './tools.ts';
import { BoardWatch } from './watch.ts';
import { withCaller } from './with-caller.ts';

export const server: FeatureServer = {
  services: (relay) => ({ boardWatch: new BoardWatch(relay) }),
  instructions: tasks.INSTRUCTIONS,
  gauges: boardGauges,
  chores: (relay) => [relay.boardWatch.chore(), reaper(relay, () => catchUp(relay))],
  tools: [
    implementTool(tasks.createTask, withCaller(create)),
    implementTool(tasks.getMyWork, withCaller(myWork)),
    implementTool(tasks.startTask, withCaller(start)),
    implementTool(tasks.reportProgress, withCaller(progress)),
    implementTool(tasks.requestInput, withCaller(ask)),
    implementTool(tasks.submitPlan, withCaller(plan)),
    implementTool(tasks.completeTask, withCaller(complete)),
    implementTool(tasks.releaseTask, withCaller(release)),
    implementTool(tasks.getTask, withCaller(taskRecord)),
    implementTool(tasks.searchTasks, withCaller(search)),
    implementTool(tasks.getBoardState, withCaller(boardState)),
  ],
};
