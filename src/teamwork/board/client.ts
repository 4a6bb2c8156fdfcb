// What the library exports of the board.

import { type Connection, createToolClient, type ToolClient } from '../../http/rest/client.ts';
import * as tools from './tools.ts';

export type {
  BoardResult,
  LeaseResult,
  RecordResult,
  SearchResult,
  StartResult,
  TaskResult,
  WorkResult,
} from './results.ts';

export interface BoardClient extends ToolClient<typeof tools> {}

/** The tools of the toolset `board`. A refusal rejects. */
export function createBoardClient(connection: Connection): BoardClient {
  return createToolClient(connection, tools);
}
