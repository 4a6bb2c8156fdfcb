// Calls to one of Discord's routes. They keep to its rate limit, and any answer but success is thrown as a setback.

import { z } from 'zod';
import { type Clock, SECOND } from '../../../platform/clock.ts';
import {
  type HttpRequest,
  type HttpResponse,
  readBodyText,
  sendRequest,
} from '../../../platform/outbound/request.ts';
import { DISCORD_HEADERS } from '../../../platform/outbound/services.ts';
import { parseObject } from '../../../seal/encoding.ts';
import { RoomError, rateLimitError, unexpectedResponse } from './errors.ts';

export interface DiscordRejection {
  status: number;
  code?: number;
  /** By field, for an invalid form. */
  errors?: Record<string, unknown>;
}

/** What a rejection means on this route, if it means something of its own. */
export type RejectionMapper = (rejection: DiscordRejection) => RoomError | undefined;

const TIMEOUT_MS = 10 * SECOND;
/** A hundred of the longest messages, each with the one that it answers, stay well under this. */
const MAX_ANSWER_BYTES = 16 * 1024 * 1024;

const errorBody = z
  .object({ code: z.int(), retry_after: z.number(), errors: z.record(z.string(), z.unknown()) })
  .partial()
  .catch({});

export class DiscordRoute {
  readonly #clock: Clock;
  readonly #meanings: RejectionMapper;
  #spentUntil = 0;

  constructor(clock: Clock, meanings: RejectionMapper) {
    this.#clock = clock;
    this.#meanings = meanings;
  }

  /** Gives the body of the answer. */
  async call(message: HttpRequest, stopping?: AbortSignal): Promise<string> {
    const early = this.#spentUntil - this.#clock.now();
    if (early > 0) throw rateLimitError(early);

    const answer = await sendRequest(
      { ...message, headers: { ...message.headers, ...DISCORD_HEADERS } },
      { timeoutMs: TIMEOUT_MS, stopping },
      async (head) => ({ ...head, body: (await readBodyText(head.body, MAX_ANSWER_BYTES)) ?? '' }),
    );
    if ('failure' in answer) throw new RoomError('outage', answer.reason);
    if (answer.headers['x-ratelimit-remaining'] === '0')
      this.#spentUntil = this.#clock.now() + milliseconds(answer.headers['x-ratelimit-reset-after']);
    if (answer.status >= 300) throw this.#setbackFor(answer);
    return answer.body;
  }

  #setbackFor({ status, headers, body }: HttpResponse<string>): RoomError {
    const { code, errors, retry_after } = errorBody.parse(parseObject(body));
    const waitMs = milliseconds(retry_after ?? headers['retry-after']);
    if (status === 429 && waitMs > 0) return rateLimitError(waitMs);
    const reason = code ? `HTTP ${status}, Discord's error ${code}` : `HTTP ${status}`;
    if (status >= 500 || status === 408 || status === 429) return new RoomError('outage', reason, { waitMs });
    return this.#meanings({ status, code, errors }) ?? unexpectedResponse(reason, code);
  }
}

/** Discord gives seconds, with a fraction. */
function milliseconds(seconds: unknown): number {
  return Math.ceil(Number(seconds) * SECOND) || 0;
}

/** An answer in the shape that Discord documents. */
export function parseResponse<T>(schema: z.ZodType<T>, body: string): T {
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    throw unexpectedResponse("the answer is not one of Discord's");
  }
}
