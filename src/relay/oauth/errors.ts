// OAuth errors. They are logged because apps do not tell their users why a sign-in failed.

import type { Relay } from '../../platform/context.ts';
import type { Refusal } from '../../platform/errors.ts';
import { warnThrottled } from '../../platform/rate-limits.ts';
import type { CredentialDenial } from '../access/credentials/authenticate.ts';
import { type LoggedRefusal, logFailedSignIn } from '../access/refusal-log.ts';

export type OAuthErrorCode =
  | 'invalid_request'
  | 'invalid_client'
  | 'invalid_grant'
  | 'invalid_target'
  | 'unsupported_grant_type'
  | 'unsupported_response_type'
  | 'access_denied'
  | 'invalid_redirect_uri'
  | 'invalid_client_metadata';

/** The message is plain ASCII, as `error_description` requires, and includes no input from the caller except a host name. */
export class OAuthError extends Error {
  override readonly name = 'OAuthError';
  readonly code: OAuthErrorCode;
  readonly agent: string | undefined;

  constructor(code: OAuthErrorCode, message: string, agent?: string) {
    super(message);
    this.code = code;
    this.agent = agent;
  }

  static of(code: OAuthErrorCode, { denied, agent }: CredentialDenial): OAuthError {
    return new OAuthError(code, `The ${denied}.`, agent);
  }

  toJSON(): { error: OAuthErrorCode; error_description: string } {
    return { error: this.code, error_description: this.message };
  }
}

/** Writes to the process log and the activity log. Each has its own rate limit. */
export async function logOAuthError(
  relay: Relay,
  step: string,
  { code, message: reason, agent }: OAuthError,
  about: Pick<LoggedRefusal, 'client' | 'cause'> = {},
): Promise<void> {
  await warnThrottled(relay, [step, code, agent], { step, code, reason, agent }, 'a sign-in failed');
  await logFailedSignIn(relay, agent ?? '', { agent, step, code, reason, ...about });
}

/** Writes only to the process log, so that a flood of requests causes no database writes. */
export function logThrottling(relay: Relay, step: string, { message: reason }: Refusal): Promise<void> {
  return warnThrottled(relay, [step], { step, reason }, 'a sign-in was throttled');
}
