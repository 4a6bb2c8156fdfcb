// What the library exports of the board.

import { type Connection, createToolClient, type ToolClient } from '../../http/rest/client.ts';
import * as board from './tools.ts';

export type {
  BoardResult,
  LeaseResult,
  RecordResult,
  SearchResult,
  StartResult,
  TaskResult,
  WorkResult,
} from './results.ts';

const tools = {
  createTask: board.createTask,
  getMyWork: board.getMyWork,
  startTask: board.startTask,
  reportProgress: board.reportProgress,
  requestInput: board.requestInput,
  submitPlan: board.submitPlan,
  completeTask: board.completeTask,
  releaseTask: board.releaseTask,
  getTask: board.getTask,
  searchTasks: board.searchTasks,
  getBoardState: board.getBoardState,
};

export interface BoardClient extends ToolClient<typeof tools> {}

/** The tools of the toolset `board`. A refusal rejects. */
export function createBoardClient(connection: Connection): BoardClient {
  return createToolClient(connection, tools);
}
