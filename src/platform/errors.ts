// The errors that waxbell means to show. Their messages say what to do next and never quote an argument.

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
  quota_exceeded: 429,
  rate_limited: 429,
  tampered: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof HTTP_STATUS;

/** An answer of "no", in the same shape over MCP, REST and the command line. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
  readonly code: ErrorCode;
  readonly details: Record<string, unknown>;

  constructor(code: ErrorCode, message: string, details: Record<string, unknown> = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }

  toJSON(): { error: { code: ErrorCode; message: string } } {
    return { error: { code: this.code, message: this.message, ...this.details } };
  }
}

/** The owner's command line or files are wrong. A command exits with 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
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
