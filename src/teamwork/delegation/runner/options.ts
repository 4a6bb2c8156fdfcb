import type { RetryOptions } from '../../../http/rest/retrying-client.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Log } from '../../../platform/log.ts';

/** How long a process that was told to stop still tries to reach the relay. */
export const SHUTDOWN_GRACE_MS = 10 * SECOND;
/** How long to wait for a call that is no longer needed, but that may still take effect. */
export const ABANDONED_CALL_WAIT_MS = 2 * SECOND;

export interface RunnerOptions extends RetryOptions {
  log: Log;
}
