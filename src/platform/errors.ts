// The errors that are shown to users. Their messages say what to do next and never quote an argument.

import type { Message } from './messages.ts';

export const HTTP_STATUS = {
  invalid_argument: 400,
  unauthorized: 401,
  forbidden: 403,
  unknown_recipient: 404,
  not_found: 404,
  idempotency_conflict: 409,
  box_full: 409,
  already_claimed: 409,
  lease_lost: 409,
  attention_queue_full: 409,
  plan_required: 409,
  not_decided: 409,
  pruned: 410,
  too_large: 413,
  leak_detected: 422,
  unscannable: 422,
  quota_exceeded: 429,
  rate_limited: 429,
  tampered: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof HTTP_STATUS;

/** What each code means, and the fields that it adds to `{code, message}`. The manual's table is generated from this. */
export const ERROR_MEANINGS: Record<ErrorCode, string> = {
  invalid_argument:
    'An argument is wrong or unknown, or the call does not fit the `status` of its task or decision.',
  unauthorized: 'The key or token is missing, wrong, expired or revoked.',
  forbidden: 'The caller may not do this.',
  unknown_recipient: 'No recipient has that name. Adds `recipients`.',
  not_found: 'It does not exist, or the caller may not read it.',
  idempotency_conflict: 'The `idempotency_key` was used with other arguments.',
  box_full: "The recipient's unread mail has reached `gate.max_unread_mb`.",
  already_claimed:
    'A run holds the task, even one of the same agent. Adds `status`, `held_by` and `lease_expires_at`.',
  lease_lost:
    'The run has lapsed or ended, the owner took the task back, or the token is wrong. Adds `status`.',
  attention_queue_full:
    'Too much waits for the owner. Adds `status`, `queue_size`, `queue_minutes`, `oldest_age_seconds` and `still_allowed`.',
  plan_required: 'The task needs a plan, and none is approved. Adds `status`.',
  not_decided: 'The votes do not settle the decision yet. Adds `reason` and `waiting_for`.',
  pruned: "Retention or the owner has removed the letter's text and files.",
  too_large: 'The request or a part of it is over a limit. Adds `limit`.',
  leak_detected:
    'The text holds a secret or an internal address. Adds the first 50 `findings: [{kind, field, line, column}]`. A finding in a file has `field: "attachments"` and its `index`.',
  unscannable: 'The gate cannot read the whole of a file. The message says why, and what to send instead.',
  quota_exceeded: 'An hourly limit is spent. Adds `retry_after_seconds`.',
  rate_limited: 'A flood limit is reached. Adds `retry_after_seconds`.',
  tampered: 'The record fails its seal or MAC. It is withheld, and the owner is alerted.',
  unavailable:
    'The relay could not finish, and the outcome is unknown. Repeat with the same `idempotency_key`.',
};

/** A refused call, in the same shape over MCP, REST and the command line. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: ErrorCode;
  readonly details: Record<string, unknown>;
  /** What the console shows. A plain string is written for agents, so the console shows a sentence about the code instead. */
  forOwner?: Message;

  constructor(code: ErrorCode, message: string | Message, details: Record<string, unknown> = {}) {
    super(typeof message === 'string' ? message : message.en);
    this.code = code;
    this.details = details;
    if (typeof message !== 'string') this.forOwner = message;
  }

  /** For a refusal whose advice to an agent, such as "call again", does not fit the owner. */
  withOwnerMessage(message: Message): this {
    this.forOwner = message;
    return this;
  }

  toJSON(): { error: { code: ErrorCode; message: string } } {
    return { error: { code: this.code, message: this.message, ...this.details } };
  }
}

/** The owner's command line or files are wrong. A command exits with 2. Give it a Message if the console can cause it. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
  readonly forOwner?: Message;

  constructor(message: string | Message, options?: ErrorOptions) {
    super(typeof message === 'string' ? message : message.en, options);
    if (typeof message !== 'string') this.forOwner = message;
  }
}

/** What a caller is told of a failure whose cause belongs in the log. */
export function unavailableRefusal(): Refusal {
  return new Refusal(
    'unavailable',
    'The relay could not finish this. Try again shortly. If it was a send, use the same idempotency_key.',
  );
}

/** An error's cause on one line. Connecting to a name with several addresses fails with no message. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return (error.message || codeOf(error) || error.name).replace(/\s*\n\s*/g, ' ');
}

/** The code of a system or database error, such as ENOENT. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}
