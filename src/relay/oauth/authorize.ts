// /authorize: checks an app's request, asks the owner for a pairing code, and sends the browser back.
// It keeps no session. The form carries the request, which is checked again when it is posted.

import type { Context, Handler } from 'hono';
import { baseUrl, remoteAddress } from '../../http/request.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { createAuthorizationCode } from '../access/grants/pairing.ts';
import { isRegisteredRedirect } from './client-metadata.ts';
import { findClient, isApproved, markClientUsed, type OAuthClient } from './clients.ts';
import { OAuthError, reportFailure, reportThrottling } from './errors.ts';
import { documentReader, isDocumentUrl } from './metadata-documents.ts';
import { consentPage, problemPage, signedInPage, wayBackPage } from './pages.ts';
import { OAuthParameters } from './parameters.ts';

interface Asking {
  parameters: OAuthParameters;
  client: OAuthClient;
  redirect_uri: string;
}

export function authorizeEndpoint(relay: Relay): Handler {
  const readDocument = documentReader(relay);

  async function identify(c: Context): Promise<Asking> {
    const parameters = await OAuthParameters.of(c);
    const id = parameters.required('client_id');
    const client = isDocumentUrl(id) ? await readDocument(id) : await findClient(relay, id);
    if (!client)
      throw new OAuthError(
        'invalid_client',
        'The client is unknown, or its registration has expired. Remove the relay from the app, and add it again.',
      );

    const [only, other] = client.redirect_uris;
    const redirect_uri = parameters.optional('redirect_uri') ?? (other ? undefined : only);
    if (redirect_uri && isRegisteredRedirect(redirect_uri, client.redirect_uris))
      return { parameters, client, redirect_uri };
    throw new OAuthError('invalid_request', 'redirect_uri is not one that the client registered.');
  }

  return async (c) => {
    let asking: Asking | undefined;
    try {
      asking = await identify(c);
      return await ask(relay, c, asking);
    } catch (error) {
      return refuse(relay, c, error, asking);
    }
  };
}

async function ask(relay: Relay, c: Context, asking: Asking): Promise<Response> {
  const { parameters, client, redirect_uri } = asking;
  const request = { client_id: client.client_id, redirect_uri, code_challenge: challengeIn(parameters) };
  parameters.checkResource(baseUrl(c, relay.settings));
  const carried = {
    ...request,
    response_type: 'code',
    code_challenge_method: 'S256',
    state: parameters.optional('state'),
  };
  const page = { client_name: client.client_name, host: new URL(redirect_uri).hostname, carried };
  if (c.req.method !== 'POST') return consentPage(c, page);

  if (parameters.optional('decision') === 'deny') throw new OAuthError('access_denied', 'The owner said no.');
  const outcome = await createAuthorizationCode(relay, parameters.optional('pairing_code') ?? '', request);
  if ('signedIn' in outcome) return signedInPage(c, page.host);
  if ('code' in outcome) {
    await markClientUsed(relay, client.client_id);
    return c.redirect(wayBack(relay, c, asking, outcome), 303);
  }

  // The owner may have mistyped, so the page stays.
  const error = OAuthError.of('access_denied', outcome);
  // A denial that names an agent is of a real code, and so is no guess.
  if (!outcome.agent) await relay.floods.wrongPairingCodes(remoteAddress(c));
  await reportFailure(relay, 'consent', error);
  return consentPage(c, { ...page, problem: error.message });
}

async function refuse(relay: Relay, c: Context, error: unknown, asking?: Asking): Promise<Response> {
  if (error instanceof Refusal) {
    await reportThrottling(relay, 'authorize', error);
    return problemPage(c, error.message, 429);
  }
  if (!(error instanceof OAuthError)) throw error;
  await reportFailure(relay, 'authorize', error);
  // Until the redirect is known to be the client's own, nobody is sent there.
  if (!asking) return problemPage(c, error.message, 400);

  // Anyone can register a redirect, so that alone must not make the relay's URL lead to it: RFC 9700.
  const url = wayBack(relay, c, asking, error.toJSON());
  const approved = await isApproved(relay, asking.client, new URL(url).hostname);
  return approved ? c.redirect(url, 303) : wayBackPage(c, error.message, url);
}

function challengeIn(parameters: OAuthParameters): string {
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

function wayBack(
  { settings }: Relay,
  c: Context,
  { parameters, redirect_uri }: Asking,
  answer: Record<string, string>,
): string {
  const [state] = parameters.all('state');
  const query = new URLSearchParams({ ...answer, ...(state && { state }), iss: baseUrl(c, settings) });
  return `${redirect_uri}${redirect_uri.includes('?') ? '&' : '?'}${query}`;
}
