// What the library exports of delegation.

import { type Connection, createToolClient, type ToolClient } from '../../http/rest/client.ts';
import * as tools from './tools.ts';

export interface DelegationClient extends ToolClient<typeof tools> {}

/** The tools of the toolsets `worker` and `verifier`. A refusal rejects. */
export function createDelegationClient(connection: Connection): DelegationClient {
  return createToolClient(connection, tools);
}
