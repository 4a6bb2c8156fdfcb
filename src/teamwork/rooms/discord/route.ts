// Requests to one of Discord's routes, within its rate limit. Any response but success throws a RoomError.

import { z } from 'zod';
import { type Clock, SECOND } from '../../../platform/clock.ts';
import {
  type HttpRequest,
  type HttpResponse,
  readBodyText,
  sendRequest,
} from '../../../platform/outbound/request.ts';
import { DISCORD_HEADERS } from '../../../platform/outbound/service-posts.ts';
import { parseRetryAfter } from '../../../platform/retry.ts';
import { parseObject } from '../../../seal/encoding.ts';
import { RoomError, rateLimitError, unexpectedResponse } from './errors.ts';

export interface DiscordRejection {
  status: number;
  code?: number;
  /** By field, for an invalid form. */
  errors?: Record<string, unknown>;
}

/** Maps the rejections that have a special meaning on a route. */
export type RejectionMapper = (rejection: DiscordRejection) => RoomError | undefined;

const TIMEOUT_MS = 10 * SECOND;
/** Well above the size of a full page of the longest messages, each quoting the message that it replies to. */
const MAX_RESPONSE_BYTES = 16 * 1024 * 1024;

const errorBody = z
  .object({ code: z.int(), retry_after: z.number(), errors: z.record(z.string(), z.unknown()) })
  .partial()
  .catch({});

export class DiscordRoute {
  readonly #clock: Clock;
  readonly #mapRejection: RejectionMapper;
  #limitedUntil = 0;

  constructor(clock: Clock, mapRejection: RejectionMapper) {
    this.#clock = clock;
    this.#mapRejection = mapRejection;
  }

  /** Returns the body of the response. */
  async call(message: HttpRequest, stopping?: AbortSignal): Promise<string> {
    const waitMs = this.#limitedUntil - this.#clock.now();
    if (waitMs > 0) throw rateLimitError(waitMs);

    const response = await sendRequest(
      { ...message, headers: { ...message.headers, ...DISCORD_HEADERS } },
      { timeoutMs: TIMEOUT_MS, stopping },
      async (head) => ({ ...head, body: (await readBodyText(head.body, MAX_RESPONSE_BYTES)) ?? '' }),
    );
    if ('failure' in response) throw new RoomError('outage', response.reason);
    if (response.headers['x-ratelimit-remaining'] === '0')
      this.#limitedUntil = this.#clock.now() + this.#waitMs(response.headers['x-ratelimit-reset-after']);
    if (response.status >= 300) throw this.#toError(response);
    return response.body;
  }

  #toError({ status, headers, body }: HttpResponse<string>): RoomError {
    const { code, errors, retry_after } = errorBody.parse(parseObject(body));
    const waitMs = this.#waitMs(retry_after ?? headers['retry-after']);
    if (status === 429 && waitMs > 0) return rateLimitError(waitMs);
    const reason = code ? `HTTP ${status}, Discord's error ${code}` : `HTTP ${status}`;
    if (status >= 500 || status === 408 || status === 429) return new RoomError('outage', reason, { waitMs });
    return this.#mapRejection({ status, code, errors }) ?? unexpectedResponse(reason, code);
  }

  #waitMs(retryAfter: string | string[] | number | undefined): number {
    return Math.ceil(parseRetryAfter(retryAfter, this.#clock.now()) ?? 0);
  }
}

/** Throws if the body is not in the shape that Discord documents. */
export function parseResponse<T>(schema: z.ZodType<T>, body: string): T {
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    throw unexpectedResponse("the answer is not one of Discord's");
  }
}
