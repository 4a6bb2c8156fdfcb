// /authorize: checks an app's request, asks the owner for a pairing code, and sends the browser back.
// It keeps no session. The form carries the request, which is checked again when it is posted.

import type { Context, Handler } from 'hono';
import { baseUrl, remoteAddress } from '../../http/request.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { createAuthorizationCode } from '../access/grants/pairing.ts';
import { isRegisteredRedirect } from './client-metadata.ts';
import { findClient, isClientApproved, markClientUsed, type OAuthClient, UNKNOWN_CLIENT } from './clients.ts';
import { logOAuthError, logThrottling, OAuthError } from './errors.ts';
import { describeDenial, describeOAuthError, messages } from './messages.ts';
import { createDocumentReader, isDocumentUrl } from './metadata-documents.ts';
import { consentPage, errorPage, returnLinkPage, signedInPage } from './pages.ts';
import { OAuthParameters } from './parameters.ts';

interface AuthorizationRequest {
  parameters: OAuthParameters;
  client: OAuthClient;
  redirect_uri: string;
}

class ConsentDenied extends OAuthError {
  constructor() {
    super('access_denied', messages.denied.en);
  }
}

export function authorizeEndpoint(relay: Relay): Handler {
  const readDocument = createDocumentReader(relay);

  async function identifyClient(c: Context): Promise<AuthorizationRequest> {
    const parameters = await OAuthParameters.of(c);
    const id = parameters.required('client_id');
    const client = isDocumentUrl(id) ? await readDocument(id) : await findClient(relay, id);
    if (!client)
      throw new OAuthError(
        'invalid_client',
        `${UNKNOWN_CLIENT} Remove the relay from the app, and add it again.`,
      );

    const [only, other] = client.redirect_uris;
    const redirect_uri = parameters.optional('redirect_uri') ?? (other ? undefined : only);
    if (redirect_uri && isRegisteredRedirect(redirect_uri, client.redirect_uris))
      return { parameters, client, redirect_uri };
    throw new OAuthError('invalid_request', 'redirect_uri is not one that the client registered.');
  }

  return async (c) => {
    let authorization: AuthorizationRequest | undefined;
    try {
      authorization = await identifyClient(c);
      return await handleConsent(relay, c, authorization);
    } catch (error) {
      return respondWithError(relay, c, error, authorization);
    }
  };
}

async function handleConsent(
  relay: Relay,
  c: Context,
  authorization: AuthorizationRequest,
): Promise<Response> {
  const { parameters, client, redirect_uri } = authorization;
  const request = { client_id: client.client_id, redirect_uri, code_challenge: readChallenge(parameters) };
  parameters.checkResource(baseUrl(c, relay.settings));
  const hiddenFields = {
    ...request,
    response_type: 'code',
    code_challenge_method: 'S256',
    state: parameters.optional('state'),
  };
  const page = { client_name: client.client_name, host: new URL(redirect_uri).hostname, hiddenFields };
  if (c.req.method !== 'POST') return consentPage(c, page);

  if (parameters.optional('decision') === 'deny') throw new ConsentDenied();
  const typed = parameters.optional('pairing_code') ?? '';
  const result = await createAuthorizationCode(relay, typed, request);
  if ('signedIn' in result) return signedInPage(c, page.host);
  if ('code' in result) {
    await markClientUsed(relay, client.client_id);
    return c.redirect(redirectUrl(relay, c, authorization, result), 303);
  }

  // The owner may have mistyped, so the form is shown again with what they typed.
  try {
    // `agent` is set only if the pairing code matched, and then the attempt is not a wrong guess.
    if (!result.agent) await relay.rateLimits.countWrongPairingCode(remoteAddress(c));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await logThrottling(relay, 'authorize', error);
    return consentPage(c, { ...page, typed, error: messages.throttled(error.message) }, 429);
  }
  await logOAuthError(relay, 'consent', OAuthError.of('access_denied', result), { client: page.host });
  return consentPage(c, { ...page, typed, error: describeDenial(result) }, 400);
}

async function respondWithError(
  relay: Relay,
  c: Context,
  error: unknown,
  authorization?: AuthorizationRequest,
): Promise<Response> {
  if (error instanceof Refusal) {
    await logThrottling(relay, 'authorize', error);
    return errorPage(c, messages.throttled(error.message), 429);
  }
  if (!(error instanceof OAuthError)) throw error;
  const client = authorization && new URL(authorization.redirect_uri).hostname;
  const cause = error instanceof ConsentDenied ? 'consent_denied' : undefined;
  await logOAuthError(relay, 'authorize', error, { client, cause });
  // Never redirect to a URI that has not been matched to the client's registered ones.
  if (!authorization) return errorPage(c, describeOAuthError(error), 400);

  // Anyone can register a client, so redirecting for an unapproved one would be an open redirect (RFC 9700).
  const url = redirectUrl(relay, c, authorization, error.toJSON());
  const approved = await isClientApproved(relay, authorization.client, new URL(url).hostname);
  return approved ? c.redirect(url, 303) : returnLinkPage(c, describeOAuthError(error), url);
}

function readChallenge(parameters: OAuthParameters): string {
  if (parameters.required('response_type') !== 'code')
    throw new OAuthError('unsupported_response_type', 'response_type must be code.');
  const challenge = parameters.optional('code_challenge') ?? '';
  if (parameters.optional('code_challenge_method') === 'S256' && /^[\w-]{43}$/.test(challenge))
    return challenge;
  throw new OAuthError(
    'invalid_request',
    'PKCE is required: send a code_challenge, with code_challenge_method S256.',
  );
}

function redirectUrl(
  { settings }: Relay,
  c: Context,
  { parameters, redirect_uri }: AuthorizationRequest,
  fields: Record<string, string>,
): string {
  const [state] = parameters.all('state');
  const query = new URLSearchParams({ ...fields, ...(state && { state }), iss: baseUrl(c, settings) });
  return `${redirect_uri}${redirect_uri.includes('?') ? '&' : '?'}${query}`;
}
