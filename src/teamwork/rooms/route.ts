// Calls to one of Discord's routes. They keep to its rate limit, and any answer but success is thrown as a setback.

import { z } from 'zod';
import { type Clock, SECOND } from '../../platform/clock.ts';
import { type Answer, type Call, call, textOf } from '../../platform/outbound/call.ts';
import { DISCORD_HEADERS } from '../../platform/outbound/services.ts';
import { parseObject } from '../../seal/encoding.ts';
import { rateLimit, Setback, unexpected } from './setbacks.ts';

export interface Rejection {
  status: number;
  code?: number;
  /** By field, for an invalid form. */
  errors?: Record<string, unknown>;
}

/** What a rejection means on this route, if it means something of its own. */
export type Meanings = (rejection: Rejection) => Setback | undefined;

const TIMEOUT_MS = 10 * SECOND;
/** A hundred of the longest messages, each with the one that it answers, stay well under this. */
const MAX_ANSWER_BYTES = 16 * 1024 * 1024;

const errorBody = z
  .object({ code: z.int(), retry_after: z.number(), errors: z.record(z.string(), z.unknown()) })
  .partial()
  .catch({});

export class Route {
  readonly #clock: Clock;
  readonly #meanings: Meanings;
  #spentUntil = 0;

  constructor(clock: Clock, meanings: Meanings) {
    this.#clock = clock;
    this.#meanings = meanings;
  }

  /** Gives the body of the answer. */
  async call(message: Call, stopping?: AbortSignal): Promise<string> {
    const early = this.#spentUntil - this.#clock.now();
    if (early > 0) throw rateLimit(early);

    const answer = await call(
      { ...message, headers: { ...message.headers, ...DISCORD_HEADERS } },
      { timeoutMs: TIMEOUT_MS, stopping },
      async (head) => ({ ...head, body: (await textOf(head.body, MAX_ANSWER_BYTES)) ?? '' }),
    );
    if ('failure' in answer) throw new Setback('outage', answer.reason);
    if (answer.headers['x-ratelimit-remaining'] === '0')
      this.#spentUntil = this.#clock.now() + milliseconds(answer.headers['x-ratelimit-reset-after']);
    if (answer.status >= 300) throw this.#setbackFor(answer);
    return answer.body;
  }

  #setbackFor({ status, headers, body }: Answer<string>): Setback {
    const { code, errors, retry_after } = errorBody.parse(parseObject(body));
    const waitMs = milliseconds(retry_after ?? headers['retry-after']);
    if (status === 429 && waitMs > 0) return rateLimit(waitMs);
    const reason = code ? `HTTP ${status}, Discord's error ${code}` : `HTTP ${status}`;
    if (status >= 500 || status === 408 || status === 429) return new Setback('outage', reason, { waitMs });
    return this.#meanings({ status, code, errors }) ?? unexpected(reason, code);
  }
}

/** Discord gives seconds, with a fraction. */
function milliseconds(seconds: unknown): number {
  return Math.ceil(Number(seconds) * SECOND) || 0;
}

/** An answer in the shape that Discord documents. */
export function shaped<T>(schema: z.ZodType<T>, body: string): T {
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    throw unexpected("the answer is not one of Discord's");
  }
}
