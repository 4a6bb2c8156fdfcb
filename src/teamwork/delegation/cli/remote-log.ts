// The log of a process that has no home, and so no settings to take its level from.

import { oneOf } from '../../../platform/config/schema.ts';
import { UsageError } from '../../../platform/errors.ts';
import { createLog, LOG_LEVELS, type Log } from '../../../platform/log.ts';

export function remoteLog(name: string): Log {
  const { data, error } = oneOf(LOG_LEVELS).safeParse(process.env.WAXBELL_LOG_LEVEL || 'info');
  if (error) throw new UsageError(`WAXBELL_LOG_LEVEL ${error.issues[0]?.message}`);
  return createLog(name, data);
}
