// OAuth's own errors, and the record of them: apps tell their users nothing of why a sign-in failed.

import type { Relay } from '../../platform/context.ts';
import type { Refusal } from '../../platform/errors.ts';
import { warnThrottled } from '../../platform/rate-limits.ts';
import { recordActivity } from '../access/activity.ts';
import type { CredentialDenial } from '../access/credentials/authenticate.ts';

export type OAuthCode =
  | 'invalid_request'
  | 'invalid_client'
  | 'invalid_grant'
  | 'invalid_target'
  | 'unsupported_grant_type'
  | 'unsupported_response_type'
  | 'access_denied'
  | 'invalid_redirect_uri'
  | 'invalid_client_metadata';

/** Its message is plain ASCII, as `error_description` must be, and quotes nothing but a host's name. */
export class OAuthError extends Error {
  override readonly name = 'OAuthError';
  readonly code: OAuthCode;
  readonly agent: string | undefined;

  constructor(code: OAuthCode, message: string, agent?: string) {
    super(message);
    this.code = code;
    this.agent = agent;
  }

  static of(code: OAuthCode, { denied, agent }: CredentialDenial): OAuthError {
    return new OAuthError(code, `The ${denied}.`, agent);
  }

  toJSON(): { error: OAuthCode; error_description: string } {
    return { error: this.code, error_description: this.message };
  }
}

/** In the process's log and in `waxbell log`, each as far as a flood allows. */
export async function reportFailure(
  relay: Relay,
  step: string,
  { code, message: reason, agent }: OAuthError,
): Promise<void> {
  const { floods, store, clock } = relay;
  await warnThrottled(relay, [step, code, agent], { step, code, reason, agent }, 'a sign-in failed');
  try {
    await floods.loggedFailures(agent ?? '');
    await store.write((tx) =>
      recordActivity(tx, clock.now(), { event: 'refusal', agent, step, code, reason }),
    );
  } catch {
    // The app's answer must not depend on this entry.
  }
}

/** In the process's log alone, since a flood must not become a flood of writes. */
export function reportThrottling(relay: Relay, step: string, { message: reason }: Refusal): Promise<void> {
  return warnThrottled(relay, [step], { step, reason }, 'a sign-in was throttled');
}
