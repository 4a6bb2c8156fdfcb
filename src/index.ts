// The library: checking an export, and calling a relay as an agent.

import type { z } from 'zod';
import { type Connection, call } from './http/rest/client.ts';
import type { Declaration } from './platform/tools/tool.ts';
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
type Method<Tool extends Declaration> = (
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
    sendLetter: (args, signal) => call(connection, sendLetter, args, signal),
    listInbox: (args = {}, signal) => call(connection, listInbox, args, signal),
    readLetter: (args, signal) => call(connection, readLetter, args, signal),
    markRead: (args, signal) => call(connection, markRead, args, signal),
    getStatus: (args = {}, signal) => call(connection, getStatus, args, signal),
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
    createTask: (args, signal) => call(connection, board.createTask, args, signal),
    getMyWork: (args = {}, signal) => call(connection, board.getMyWork, args, signal),
    startTask: (args, signal) => call(connection, board.startTask, args, signal),
    reportProgress: (args, signal) => call(connection, board.reportProgress, args, signal),
    requestInput: (args, signal) => call(connection, board.requestInput, args, signal),
    submitPlan: (args, signal) => call(connection, board.submitPlan, args, signal),
    completeTask: (args, signal) => call(connection, board.completeTask, args, signal),
    releaseTask: (args, signal) => call(connection, board.releaseTask, args, signal),
    getTask: (args, signal) => call(connection, board.getTask, args, signal),
    searchTasks: (args = {}, signal) => call(connection, board.searchTasks, args, signal),
    getBoardState: (args = {}, signal) => call(connection, board.getBoardState, args, signal),
  };
}
