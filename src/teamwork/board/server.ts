import type { FeatureServer } from '../../feature.ts';
import { implement } from '../../platform/tools/tool.ts';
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
    implement(tasks.createTask, withCaller(create)),
    implement(tasks.getMyWork, withCaller(myWork)),
    implement(tasks.startTask, withCaller(start)),
    implement(tasks.reportProgress, withCaller(progress)),
    implement(tasks.requestInput, withCaller(ask)),
    implement(tasks.submitPlan, withCaller(plan)),
    implement(tasks.completeTask, withCaller(complete)),
    implement(tasks.releaseTask, withCaller(release)),
    implement(tasks.getTask, withCaller(taskRecord)),
    implement(tasks.searchTasks, withCaller(search)),
    implement(tasks.getBoardState, withCaller(boardState)),
  ],
};
