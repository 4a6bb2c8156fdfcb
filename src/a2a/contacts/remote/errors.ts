// Why a call to a contact failed. A reason is fixed text: it is stored and shown, and a contact's words pass only the gate.

import { A2A_ERROR_CODE, isJsonRpcError } from '@a2a-js/sdk/errors';
import type { Message } from '../../../platform/messages.ts';
import type { HttpResponse, RequestFailure } from '../../../platform/outbound/request.ts';
import { parseRetryAfter } from '../../../platform/retry.ts';
import { reasons } from '../messages.ts';

/**
 * `outage`: it may pass by itself. `needs_owner`: it will not.
 * `failed`: the contact failed on this request, and may not next time. `refused`: it always will.
 */
type ContactErrorKind = 'outage' | 'needs_owner' | 'failed' | 'refused';

export class ContactError extends Error {
  readonly kind: ContactErrorKind;
  readonly reason: Message;
  readonly retryAfterMs?: number;

  constructor(kind: ContactErrorKind, reason: Message, retryAfterMs?: number) {
    super(reason.en);
    this.kind = kind;
    this.reason = reason;
    this.retryAfterMs = retryAfterMs;
  }
}

export function fromRequestFailure({ failure, reason }: RequestFailure): ContactError {
  if (failure === 'not_allowed') return new ContactError('needs_owner', reasons.notAllowed);
  if (failure === 'too_large') return new ContactError('refused', reasons.tooLarge);
  return new ContactError('outage', reasons.unreachable(reason));
}

export function fromStatus({ status, headers }: HttpResponse<unknown>, now: number): ContactError {
  const retryAfterMs = parseRetryAfter(headers['retry-after'], now);
  if (status === 401 || status === 403) return new ContactError('needs_owner', reasons.badToken);
  if (status === 409 || status === 429) return new ContactError('outage', reasons.overQuota, retryAfterMs);
  if ([400, 413, 415, 422].includes(status)) return new ContactError('refused', reasons.httpStatus(status));
  if (status === 500) return new ContactError('failed', reasons.httpStatus(status), retryAfterMs);
  // A tunnel or a proxy answers 404 while what is behind it restarts.
  return new ContactError('outage', reasons.httpStatus(status), retryAfterMs);
}

const { INVALID_PARAMS, CONTENT_TYPE_NOT_SUPPORTED, UNSUPPORTED_OPERATION, TASK_NOT_FOUND } = A2A_ERROR_CODE;
const REFUSALS: number[] = [INVALID_PARAMS, CONTENT_TYPE_NOT_SUPPORTED, UNSUPPORTED_OPERATION];

/** For whatever the SDK's client throws. Its messages quote the response. */
export function fromClientError(error: unknown): ContactError {
  if (error instanceof ContactError) return error;
  if (!isJsonRpcError(error)) return new ContactError('outage', reasons.notA2a);
  const code = Number(error.envelopeCode);
  if (code === TASK_NOT_FOUND) return new ContactError('refused', reasons.taskGone);
  return new ContactError(REFUSALS.includes(code) ? 'refused' : 'failed', reasons.rpcError(code));
}
