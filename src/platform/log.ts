// The process log: JSON lines on standard error. It holds no letter text, credential or URL.

import { type DestinationStream, type Logger, pino } from 'pino';
import { codeOf, reasonOf } from './errors.ts';

export type Log = Logger;

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;

export function createLog(name: string, level: string, to: DestinationStream = process.stderr): Log {
  return pino(
    {
      level,
      base: { process: name, pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      // A database error's other fields can quote the row that failed, including a letter's text.
      serializers: { err: (error: unknown) => ({ code: codeOf(error), message: reasonOf(error) }) },
    },
    to,
  );
}
