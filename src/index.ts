// The library: checking an export, and calling a relay as an agent.

import type { z } from 'zod';
import { type Connection, callRelay } from './http/rest/client.ts';
import type { ToolDeclaration } from './platform/tools/tool.ts';
import { getStatus, listInbox, markRead, readLetter, sendLetter } from './relay/mail/tools.ts';
import * as board from './teamwork/board/tools.ts';

export { type ErrorCode, Refusal } from './platform/errors.ts';
export type {
  InboxResult,
  LetterResult,
  MarkResult,
  SendResult,
  StatusResult,
} from './relay/mail/results.ts';
export * from './seal/verify.ts';
export type {
  BoardResult,
  LeaseResult,
  RecordResult,
  SearchResult,
  StartResult,
  TaskResult,
  WorkResult,
} from './teamwork/board/results.ts';
export type { Connection };

/** A tool as a function. Its arguments may be left out where none is required. Only one that reads gives `ignored`. */
type Method<Tool extends ToolDeclaration> = (
  ...call: object extends z.input<Tool['input']>
    ? [args?: z.input<Tool['input']>, signal?: AbortSignal]
    : [args: z.input<Tool['input']>, signal?: AbortSignal]
) => Promise<z.output<Tool['output']> & { ignored?: string[] }>;

export interface Client {
  sendLetter: Method<typeof sendLetter>;
  listInbox: Method<typeof listInbox>;
  readLetter: Method<typeof readLetter>;
  markRead: Method<typeof markRead>;
  getStatus: Method<typeof getStatus>;
}

/** The five tools, with the arguments and results that they have everywhere. A refusal rejects. */
export function createClient(connection: Connection): Client {
  return {
    sendLetter: (args, signal) => callRelay(connection, sendLetter, args, signal),
    listInbox: (args = {}, signal) => callRelay(connection, listInbox, args, signal),
    readLetter: (args, signal) => callRelay(connection, readLetter, args, signal),
    markRead: (args, signal) => callRelay(connection, markRead, args, signal),
    getStatus: (args = {}, signal) => callRelay(connection, getStatus, args, signal),
  };
}

export interface BoardClient {
  createTask: Method<typeof board.createTask>;
  getMyWork: Method<typeof board.getMyWork>;
  startTask: Method<typeof board.startTask>;
  reportProgress: Method<typeof board.reportProgress>;
  requestInput: Method<typeof board.requestInput>;
  submitPlan: Method<typeof board.submitPlan>;
  completeTask: Method<typeof board.completeTask>;
  releaseTask: Method<typeof board.releaseTask>;
  getTask: Method<typeof board.getTask>;
  searchTasks: Method<typeof board.searchTasks>;
  getBoardState: Method<typeof board.getBoardState>;
}

/** The tools of the toolset `board`, likewise. */
export function createBoardClient(connection: Connection): BoardClient {
  return {
    createTask: (args, signal) => callRelay(connection, board.createTask, args, signal),
    getMyWork: (args = {}, signal) => callRelay(connection, board.getMyWork, args, signal),
    startTask: (args, signal) => callRelay(connection, board.startTask, args, signal),
    reportProgress: (args, signal) => callRelay(connection, board.reportProgress, args, signal),
    requestInput: (args, signal) => callRelay(connection, board.requestInput, args, signal),
    submitPlan: (args, signal) => callRelay(connection, board.submitPlan, args, signal),
    completeTask: (args, signal) => callRelay(connection, board.completeTask, args, signal),
    releaseTask: (args, signal) => callRelay(connection, board.releaseTask, args, signal),
    getTask: (args, signal) => callRelay(connection, board.getTask, args, signal),
    searchTasks: (args = {}, signal) => callRelay(connection, board.searchTasks, args, signal),
    getBoardState: (args = {}, signal) => callRelay(connection, board.getBoardState, args, signal),
  };
}
