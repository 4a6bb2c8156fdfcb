// How a refusal is put in the protocol's terms. None of the SDK's own messages is passed on, since some quote the request.

import { randomUUID } from 'node:crypto';
import { Task } from '@a2a-js/sdk';
import { A2A_ERROR_CODE, A2A_ERROR_DOMAIN, ERROR_INFO_TYPE } from '@a2a-js/sdk/errors';
import { iso } from '../platform/clock.ts';
import { type ErrorCode, HTTP_STATUS, Refusal } from '../platform/errors.ts';

/** JSON-RPC's code for an error that the server defines. */
const SERVER_ERROR = -32000;

/** A refusal for which the protocol has an error of its own. */
export class ProtocolRefusal extends Refusal {
  readonly reason: keyof typeof A2A_ERROR_CODE;

  constructor(reason: ProtocolRefusal['reason'], message: string) {
    super(reason === 'TASK_NOT_FOUND' ? 'not_found' : 'invalid_argument', message);
    this.reason = reason;
  }
}

/** The gate would refuse the same message again, however long the caller waited. */
const REJECTIONS: ErrorCode[] = ['leak_detected', 'unscannable', 'too_large', 'unknown_recipient'];

export function isRejection(error: unknown): error is Refusal {
  return error instanceof Refusal && REJECTIONS.includes(error.code);
}

/** Nothing of a refused message is stored, so this task cannot be asked for again. */
export function rejectedTask(refusal: Refusal, givenContextId: string | undefined, now: number): Task {
  const [taskId, contextId] = [randomUUID(), givenContextId || randomUUID()];
  const parts = [{ text: refusal.message }, { data: refusal.toJSON() }];
  const message = { messageId: randomUUID(), taskId, contextId, role: 'ROLE_AGENT', parts };
  const status = { state: 'TASK_STATE_REJECTED', timestamp: iso(now), message };
  return Task.fromJSON({ id: taskId, contextId, status });
}

export function toRpcError(refusal: Refusal) {
  const { code, message, details } = refusal;
  const isProtocols = refusal instanceof ProtocolRefusal;
  const isMistake = isProtocols || code === 'invalid_argument' || code === 'idempotency_conflict';
  const numbers = Object.entries(details).filter(([, value]) => typeof value === 'number');
  const info = {
    '@type': ERROR_INFO_TYPE,
    reason: isProtocols ? refusal.reason : code.toUpperCase(),
    domain: isProtocols ? A2A_ERROR_DOMAIN : 'waxbell',
    metadata: Object.fromEntries(numbers.map(([name, value]) => [name, String(value)])),
  };
  const rpcCode = isMistake ? A2A_ERROR_CODE[isProtocols ? refusal.reason : 'INVALID_PARAMS'] : SERVER_ERROR;
  // The status lets a client or a proxy that knows nothing of the code decide whether to retry.
  return {
    error: { code: rpcCode, message, data: [info] },
    status: isMistake ? 200 : HTTP_STATUS[code],
  } as const;
}
