// The library: checking an export, and calling a relay as an agent.

import { type Connection, createToolClient, type ToolClient } from './http/rest/client.ts';
import { createFileClient, type FileClient, type LetterReader } from './relay/mail/files/client.ts';
import * as tools from './relay/mail/tools.ts';

export { type ErrorCode, Refusal } from './platform/errors.ts';
export type { AttachmentResult, UploadResult } from './relay/mail/files/schemas.ts';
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

export interface Client extends Omit<ToolClient<typeof tools>, 'readLetter'>, LetterReader, FileClient {}

/** The five tools, with the arguments and results that they have everywhere, and files' bytes. A refusal rejects. */
export function createClient(connection: Connection): Client {
  return { ...createToolClient(connection, tools), ...createFileClient(connection) } as Client;
}
