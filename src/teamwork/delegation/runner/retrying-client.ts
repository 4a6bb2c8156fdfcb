// The line to the relay, for a process that must outlast its restarts and outages.

import type { z } from 'zod';
import { type Connection, callRelay } from '../../../http/rest/client.ts';
import { withAbort } from '../../../platform/abort.ts';
import { SECOND, systemClock } from '../../../platform/clock.ts';
import { type ErrorCode, Refusal } from '../../../platform/errors.ts';
import type { Log } from '../../../platform/log.ts';
import type { ToolDeclaration } from '../../../platform/tools/tool.ts';

/** A connection can die without a word. This is beyond any wait that was asked for, and the relay's for a lock. */
const RESPONSE_TIMEOUT_MS = 20 * SECOND;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 5 * SECOND;
/** A relay that is stopping answers a long poll at once, and is not asked again at once. */
const SHORTEST_POLL_MS = 200;

/** How long a process that was told to stop still tries to reach the relay. */
export const SHUTDOWN_GRACE_MS = 10 * SECOND;
/** How long a call is waited for that is no longer needed, but may take effect. */
export const IN_FLIGHT_MS = 2 * SECOND;

export function isRefusal(error: unknown, ...codes: ErrorCode[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}

/** No retry helps: the key has been revoked, or lacks the toolset. */
export function isAccessDenied(error: unknown): boolean {
  return isRefusal(error, 'unauthorized', 'forbidden');
}

export class RetryingClient {
  readonly #connection: Connection;
  readonly #log: Log;
  #down = false;

  constructor(connection: Connection, log: Log) {
    this.#connection = connection;
    this.#log = log;
  }

  /** Calls until the relay answers. Rejects with its refusal, or when `signal` aborts. `onTry` is told before each call. */
  async call<Input extends z.ZodObject, Output extends z.ZodObject>(
    tool: ToolDeclaration<Input, Output>,
    args: z.input<Input>,
    signal: AbortSignal,
    onTry?: () => void,
  ): Promise<z.output<Output>> {
    const timeoutMs = RESPONSE_TIMEOUT_MS + Number(args.wait_seconds ?? 0) * SECOND;
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
      try {
        onTry?.();
        const result = await withAbort({ signals: [signal], timeoutMs }, (either) =>
          callRelay(this.#connection, tool, args, either),
        );
        if (this.#down) this.#log.info('The relay answers again');
        this.#down = false;
        return result;
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof Refusal && !isRefusal(error, 'unavailable', 'rate_limited')) throw error;
        if (!this.#down) this.#log.warn({ err: error }, 'A call to the relay failed, and is being retried');
        this.#down = true;
        const asked = error instanceof Refusal ? Number(error.details.retry_after_seconds) * SECOND : 0;
        await systemClock.sleep(asked || delay * (0.5 + Math.random() / 2), signal);
      }
    }
  }
}

/** Repeats a long poll until it brings something. Resolves with nothing once `stopping` aborts. */
export async function pollFor<T>(
  poll: () => Promise<T | undefined>,
  stopping: AbortSignal,
): Promise<T | undefined> {
  while (!stopping.aborted) {
    const askedAt = performance.now();
    const found = await poll().catch((error) => (stopping.aborted ? undefined : Promise.reject(error)));
    if (found) return found;
    await systemClock.sleep(askedAt + SHORTEST_POLL_MS - performance.now(), stopping);
  }
  return undefined;
}
