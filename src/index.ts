// The library: checking an export, and calling a relay as an agent.

import { type Connection, createToolClient, type ToolClient } from './http/rest/client.ts';
import * as tools from './relay/mail/tools.ts';

export { type ErrorCode, Refusal } from './platform/errors.ts';
export type {
  InboxResult,
  LetterResult,
  MarkResult,
  SendResult,
  StatusResult,
} from './relay/mail/results.ts';
export * from './seal/verify.ts';
export * from './teamwork/board/client.ts';
export * from './teamwork/council/client.ts';
export * from './teamwork/delegation/client.ts';
export type { Connection };

export interface Client extends ToolClient<typeof tools> {}

/** The five tools, with the arguments and results that they have everywhere. A refusal rejects. */
export function createClient(connection: Connection): Client {
  return createToolClient(connection, tools);
}
