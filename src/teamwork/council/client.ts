// What the library exports of the council.

import { type Connection, createToolClient, type ToolClient } from '../../http/rest/client.ts';
import * as tools from './tools.ts';

export type { DecisionListResult, DecisionResult } from './results.ts';

export interface CouncilClient extends ToolClient<typeof tools> {}

/** The tools of the toolset `council`. A refusal rejects. */
export function createCouncilClient(connection: Connection): CouncilClient {
  return createToolClient(connection, tools);
}
