// One POST, and what its answer means. Only 2xx succeeds.

import { SECOND } from '../clock.ts';
import type { DeliveryOutcome } from './outcome.ts';
import { type RequestFailure, type RequestLimits, readBodyText, sendRequest } from './request.ts';

export interface PostRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
  token?: string;
  /** Statuses by which this service means something of its own. */
  meanings?: Record<number, StatusOverride>;
}

/** A function is given the answer's body. If it finds nothing there, the status means what it usually does. */
export type StatusOverride = DeliveryOutcome | ((said: string) => DeliveryOutcome | undefined);

const TIMEOUT_MS = 10 * SECOND;

const PERMANENT_STATUSES = new Set([401, 403, 410]);
const MESSAGE_STATUSES = new Set([400, 413, 422]);

/** To a target from the owner's settings, which may be at any address. */
export function sendPost(
  message: PostRequest,
  now: number,
  stopping?: AbortSignal,
): Promise<DeliveryOutcome> {
  return sendPostWithin({ timeoutMs: TIMEOUT_MS, stopping }, message, now);
}

export async function sendPostWithin(
  limits: RequestLimits,
  message: PostRequest,
  now: number,
): Promise<DeliveryOutcome> {
  const ended = await sendRequest(
    { ...message, method: 'POST' },
    limits,
    async ({ status, headers, body }) => {
      const meaning = message.meanings?.[status];
      const meant = typeof meaning === 'function' ? meaning((await readBodyText(body)) ?? '') : meaning;
      const retryAfterMs = parseRetryAfter(headers['retry-after'], now);
      if (meant?.result === 'failed') return { retryAfterMs, ...meant };
      return meant ?? classifyStatus(status, retryAfterMs);
    },
  );
  return 'failure' in ended ? toDeliveryFailure(ended) : ended;
}

export function toDeliveryFailure({ failure, reason }: RequestFailure): DeliveryOutcome {
  return { result: failure === 'not_allowed' ? 'shut' : 'failed', reason };
}

function classifyStatus(status: number, retryAfterMs: number | undefined): DeliveryOutcome {
  if (status >= 200 && status < 300) return { result: 'accepted' };
  const reason =
    status >= 300 && status < 400 ? `HTTP ${status}, a redirect, which is not followed` : `HTTP ${status}`;
  if (PERMANENT_STATUSES.has(status)) return { result: 'shut', reason };
  return { result: 'failed', reason, retryAfterMs, aboutThisMessage: MESSAGE_STATUSES.has(status) };
}

/** The header gives seconds, which Discord writes with a fraction, or a date. */
function parseRetryAfter(header: string | string[] | undefined, now: number): number | undefined {
  if (typeof header !== 'string') return undefined;
  const ms = Number.isFinite(Number(header)) ? Number(header) * SECOND : Date.parse(header) - now;
  return ms > 0 ? ms : undefined;
}
