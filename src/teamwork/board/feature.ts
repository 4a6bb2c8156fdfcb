// The task board, and on it the workers and the gate that checks their work: one state machine, three toolsets.

import type { z } from 'zod';
import type { Feature } from '../../platform/feature.ts';
import { type Call, type Caller, type Declaration, implement, type Tool } from '../../platform/tools/tool.ts';
import { claimCheck, renewCheck, reportCheck } from '../delegation/check-tools.ts';
import * as workers from '../delegation/worker-tools.ts';
import { budgetWarnings } from './cost.ts';
import { boardGauges } from './gauges.ts';
import { reaper } from './reaper.ts';
import { boardSettings, modelSettings, projectSettings } from './settings.ts';
import { boardExpiries, boardMigration, boardUsageMigration, verifiedCommitsMigration } from './tables.ts';
import * as tasks from './tools.ts';
import { verifierWarnings } from './verifiers.ts';
import type { Dispatch } from './watch.ts';

const work = () => import('./work.ts');

export const board: Feature<Dispatch> = {
  settings: [boardSettings],
  migrations: [boardMigration, verifiedCommitsMigration, boardUsageMigration],
  expiries: boardExpiries,
  instructions: tasks.INSTRUCTIONS,
  gauges: boardGauges,
  chores: (office) => [office.boardWatch.chore(), reaper(office, async () => (await work()).catchUp(office))],
  tools: [
    doneBy(tasks.createTask, ({ create }) => create),
    doneBy(tasks.getMyWork, ({ myWork }) => myWork),
    doneBy(tasks.startTask, ({ start }) => start),
    doneBy(tasks.reportProgress, ({ progress }) => progress),
    doneBy(tasks.requestInput, ({ ask }) => ask),
    doneBy(tasks.submitPlan, ({ plan }) => plan),
    doneBy(tasks.completeTask, ({ complete }) => complete),
    doneBy(tasks.releaseTask, ({ release }) => release),
    doneBy(tasks.getTask, ({ taskRecord }) => taskRecord),
    doneBy(tasks.searchTasks, ({ search }) => search),
    doneBy(tasks.getBoardState, ({ boardState }) => boardState),
  ],
};

/** A feature of its own, so that a reviewer without the board is not taught its loop. */
export const delegation: Feature<Dispatch> = {
  settings: [projectSettings, modelSettings],
  warnings: async ({ settings }) => [...verifierWarnings(settings), ...budgetWarnings(settings)],
  tools: [
    doneBy(workers.registerWorker, ({ register }) => register),
    doneBy(workers.unregisterWorker, ({ unregister }) => unregister),
    doneBy(workers.claimTask, ({ claim }) => claim),
    doneBy(workers.reportRun, ({ report }) => report),
    doneBy(workers.failTask, ({ fail }) => fail),

    doneBy(claimCheck, ({ takeCheck }) => takeCheck),
    doneBy(renewCheck, ({ keepCheck }) => keepCheck),
    doneBy(reportCheck, ({ judge }) => judge),
  ],
};

type Handler<Input, Output> = (office: Dispatch, args: Input, caller: Caller, call: Call) => Promise<Output>;

function doneBy<Input extends z.ZodObject, Output extends z.ZodObject>(
  declaration: Declaration<Input, Output>,
  pick: (loaded: Awaited<ReturnType<typeof work>>) => Handler<z.output<Input>, z.output<Output>>,
): Tool<Dispatch, Input, Output> {
  return implement(declaration, async (office: Dispatch, args, call) =>
    pick(await work())(office, args, call.caller, call),
  );
}
