// Sends one POST and classifies the response. Only 2xx succeeds.

import { SECOND } from '../clock.ts';
import { type DeliveryOutcome, parseRetryAfter } from '../retry.ts';
import { type RequestFailure, type RequestLimits, readBodyText, sendRequest } from './request.ts';

export interface PostRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
  token?: string;
  /** Statuses that have a special meaning for this service. */
  statusOverrides?: Record<number, StatusOverride>;
}

/** A function is given the response's body. If it returns undefined, the status has its usual meaning. */
export type StatusOverride = DeliveryOutcome | ((body: string) => DeliveryOutcome | undefined);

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
  const request = { ...message, method: 'POST' } as const;
  const outcome = await sendRequest(request, limits, async ({ status, headers, body }) => {
    const override = message.statusOverrides?.[status];
    const special = typeof override === 'function' ? override((await readBodyText(body)) ?? '') : override;
    const retryAfterMs = parseRetryAfter(headers['retry-after'], now);
    const classified = special ?? classifyStatus(status);
    return classified.result === 'failed' ? { retryAfterMs, ...classified } : classified;
  });
  return 'failure' in outcome ? toDeliveryFailure(outcome) : outcome;
}

export function toDeliveryFailure({ failure, reason }: RequestFailure): DeliveryOutcome {
  return { result: failure === 'not_allowed' ? 'permanent' : 'failed', reason };
}

function classifyStatus(status: number): DeliveryOutcome {
  if (status >= 200 && status < 300) return { result: 'accepted' };
  const reason =
    status >= 300 && status < 400 ? `HTTP ${status}, a redirect, which is not followed` : `HTTP ${status}`;
  if (PERMANENT_STATUSES.has(status)) return { result: 'permanent', reason };
  return { result: 'failed', reason, aboutThisMessage: MESSAGE_STATUSES.has(status) };
}
