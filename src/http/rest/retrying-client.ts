// The REST client of a process that runs for long, such as a worker. It retries through the relay's restarts and outages.

import type { z } from 'zod';
import { withAbort } from '../../platform/abort.ts';
import { type Clock, SECOND } from '../../platform/clock.ts';
import { type ErrorCode, Refusal } from '../../platform/errors.ts';
import type { ToolDeclaration } from '../../platform/tools/tool.ts';
import { type Connection, callRelay } from './client.ts';

/** A connection can die silently. This is added to a call's `wait_seconds`, and exceeds the relay's wait for a lock. */
const RESPONSE_TIMEOUT_MS = 20 * SECOND;
const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 5 * SECOND;

export function isRefusal(error: unknown, ...codes: ErrorCode[]): error is Refusal {
  return error instanceof Refusal && codes.includes(error.code);
}

/** No retry helps: the key has been revoked, or lacks the toolset. */
export function isAccessDenied(error: unknown): boolean {
  return isRefusal(error, 'unauthorized', 'forbidden');
}

export interface RetryOptions {
  connection: Connection;
  /** Only intervals are measured on it. */
  clock: Clock;
  /** Hears of each outage once, and of its end. */
  log: { info(message: string): void; warn(fields: { err: unknown }, message: string): void };
}

export class RetryingClient {
  readonly #options: RetryOptions;
  #down = false;

  constructor(options: RetryOptions) {
    this.#options = options;
  }

  /** Calls until the relay answers. Rejects with its refusal, or when `signal` aborts. `onTry` is called before each call. */
  async call<Input extends z.ZodObject, Output extends z.ZodObject>(
    tool: ToolDeclaration<Input, Output>,
    args: z.input<Input>,
    signal: AbortSignal,
    onTry?: () => void,
  ): Promise<z.output<Output>> {
    const { connection, clock, log } = this.#options;
    const timeoutMs = RESPONSE_TIMEOUT_MS + Number(args.wait_seconds ?? 0) * SECOND;
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
      try {
        onTry?.();
        const result = await withAbort({ signals: [signal], timeoutMs }, (timed) =>
          callRelay(connection, tool, args, timed),
        );
        if (this.#down) log.info('The relay answers again');
        this.#down = false;
        return result;
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof Refusal && !isRefusal(error, 'unavailable', 'rate_limited')) throw error;
        if (!this.#down) log.warn({ err: error }, 'A call to the relay failed, and is being retried');
        this.#down = true;
        const retryAfterMs =
          error instanceof Refusal ? Number(error.details.retry_after_seconds) * SECOND : 0;
        await clock.sleep(retryAfterMs || delay * (0.5 + Math.random() / 2), signal);
      }
    }
  }
}
