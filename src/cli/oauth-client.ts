// Signs in with a pairing code as any local app does, by OAuth. The command posts the consent form itself and reads
// the redirect without following it, so it needs no browser and nothing listens.

import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import { SECOND } from '../platform/clock.ts';
import { codeOf, Refusal } from '../platform/errors.ts';
import type { Profile } from '../platform/profiles/store.ts';

const REDIRECT_URI = 'http://127.0.0.1/callback';
const TIMEOUT_MS = 20 * SECOND;

const registration = z.object({ client_id: z.string() });
const tokens = z.object({ access_token: z.string(), refresh_token: z.string(), expires_in: z.number() });

export async function redeemPairingCode(url: string, pairing_code: string): Promise<Profile> {
  const metadata = {
    client_name: 'waxbell login',
    redirect_uris: [REDIRECT_URI],
    token_endpoint_auth_method: 'none',
  };
  const { client_id } = await readAnswer(
    await post(url, '/register', JSON.stringify(metadata)),
    registration,
  );

  const code_verifier = randomBytes(32).toString('base64url');
  const form = new URLSearchParams({
    client_id,
    redirect_uri: REDIRECT_URI,
    response_type: 'code',
    code_challenge: createHash('sha256').update(code_verifier).digest('base64url'),
    code_challenge_method: 'S256',
    decision: 'allow',
    pairing_code,
  });
  const consent = await post(url, '/authorize', form);
  const code = URL.parse(consent.headers.get('location') ?? '')?.searchParams.get('code');
  if (!code) throw await consentRefusal(consent);

  const exchange = new URLSearchParams({ grant_type: 'authorization_code', client_id, code, code_verifier });
  return withTokens({ url }, client_id, await post(url, '/token', exchange));
}

/** The profile with new tokens. Undefined if it has no grant, or if the grant has ended. */
export async function refreshProfile(profile: Profile): Promise<Profile | undefined> {
  if (!profile.grant) return undefined;
  const { client_id, refresh_token } = profile.grant;
  const form = new URLSearchParams({ grant_type: 'refresh_token', client_id, refresh_token });
  const response = await post(profile.url, '/token', form);
  return [400, 401].includes(response.status) ? undefined : withTokens(profile, client_id, response);
}

/** Says whether the relay now holds no grant for the profile. */
export async function revokeGrant({ url, grant }: Profile): Promise<boolean> {
  if (!grant) return true;
  const form = new URLSearchParams({ client_id: grant.client_id, token: grant.refresh_token });
  return post(url, '/revoke', form).then(
    ({ ok }) => ok,
    () => false,
  );
}

async function withTokens(
  profile: Omit<Profile, 'key'>,
  client_id: string,
  response: Response,
): Promise<Profile> {
  const { access_token, refresh_token, expires_in } = await readAnswer(response, tokens);
  const grant = { client_id, refresh_token, expires_at: Date.now() + expires_in * SECOND };
  return { ...profile, key: access_token, grant };
}

function post(url: string, path: string, body: string | URLSearchParams): Promise<Response> {
  const headers = {
    'accept-language': 'en',
    ...(typeof body === 'string' && { 'content-type': 'application/json' }),
  };
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  return fetch(url + path, { method: 'POST', headers, body, redirect: 'manual', signal }).catch((error) => {
    const reason = codeOf(error.cause) ?? 'the request failed';
    throw new Refusal(
      'unavailable',
      `Cannot reach the relay at ${new URL(url).host}: ${reason}. Check the URL, and that it runs.`,
    );
  });
}

async function readAnswer<Answer>(response: Response, schema: z.ZodType<Answer>): Promise<Answer> {
  const { data } = schema.safeParse(await response.json().catch(() => undefined));
  if (response.ok && data) return data;
  throw unexpectedAnswer(response);
}

/** The consent page says why in its alert, such as that the code has expired. */
async function consentRefusal(response: Response): Promise<Refusal> {
  const [, reason] = /role="alert"[^>]*>([^<]{1,300})</.exec(await response.text()) ?? [];
  if (!reason) return unexpectedAnswer(response);
  const advice = 'The owner makes a code with: waxbell agent connect NAME --redirect-host localhost';
  return new Refusal('unauthorized', `${reason.trim()} ${advice}`);
}

function unexpectedAnswer({ url, status }: Response): Refusal {
  return new Refusal(
    'unavailable',
    `${new URL(url).host} answered HTTP ${status} to a sign-in. Check the URL, or try again shortly.`,
  );
}
