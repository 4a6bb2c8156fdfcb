// What an app calls directly: /register, /token and /revoke.

import { unescape as percentDecode } from 'node:querystring';
import type { Context } from 'hono';
import { baseUrl, readJsonBody, remoteAddress } from '../../http/request.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import {
  redeemAuthorizationCode,
  refreshTokens,
  revokeToken,
  type TokenResponse,
} from '../access/grants/grants.ts';
import { AUTH_METHODS, readClientMetadata } from './client-metadata.ts';
import { findClient, registerClient, UNKNOWN_CLIENT, verifyClientSecret } from './clients.ts';
import { OAuthError } from './errors.ts';
import { isDocumentUrl } from './metadata-documents.ts';
import { MAX_OAUTH_BYTES, OAuthParameters } from './parameters.ts';

export const GRANT_TYPES = ['authorization_code', 'refresh_token'];

export async function handleRegister(relay: Relay, c: Context): Promise<object> {
  await relay.rateLimits.countRegistration(remoteAddress(c));
  const metadata = await readJsonBody(c, MAX_OAUTH_BYTES).catch((error) => {
    throw error instanceof Refusal ? new OAuthError('invalid_client_metadata', error.message) : error;
  });
  const { fields, client_name, redirect_uris } = readClientMetadata(metadata);
  // The default is from RFC 7591, which also lets a server replace a method that it does not support.
  const asked = fields.token_endpoint_auth_method ?? 'client_secret_basic';
  const method = AUTH_METHODS.find((each) => each === asked) ?? 'none';

  const client = await registerClient(relay, { client_name, redirect_uris, confidential: method !== 'none' });
  return {
    ...client,
    client_id_issued_at: Math.floor(relay.clock.now() / SECOND),
    client_secret_expires_at: client.client_secret ? 0 : undefined,
    token_endpoint_auth_method: method,
    grant_types: GRANT_TYPES,
    response_types: ['code'],
  };
}

export async function handleToken(relay: Relay, c: Context): Promise<TokenResponse> {
  const parameters = await OAuthParameters.of(c);
  const grantType = parameters.required('grant_type');
  if (!GRANT_TYPES.includes(grantType))
    throw new OAuthError('unsupported_grant_type', `grant_type must be ${GRANT_TYPES.join(' or ')}.`);
  const client_id = await authenticateClient(relay, c, parameters);
  parameters.checkResource(baseUrl(c, relay.settings));

  const result =
    grantType === 'refresh_token'
      ? await refreshTokens(relay, parameters.required('refresh_token'), client_id)
      : await redeemAuthorizationCode(relay, parameters.required('code'), {
          client_id,
          code_verifier: parameters.required('code_verifier'),
          redirect_uri: parameters.optional('redirect_uri'),
        });
  if ('denied' in result) throw OAuthError.of('invalid_grant', result);
  return result;
}

export async function handleRevoke(relay: Relay, c: Context): Promise<object> {
  const parameters = await OAuthParameters.of(c);
  const client_id = await authenticateClient(relay, c, parameters);
  const denial = await revokeToken(relay, parameters.required('token'), client_id);
  if (denial) throw OAuthError.of('invalid_grant', denial);
  return {};
}

/** Returns the client's id. A confidential client must send its secret, by Basic or in the form. */
async function authenticateClient(
  relay: Relay,
  { req }: Context,
  parameters: OAuthParameters,
): Promise<string> {
  const { user, password } = basicCredentials(req.header('authorization'));
  const id = user || parameters.optional('client_id');
  if (!id) throw new OAuthError('invalid_client', 'client_id is missing.');
  // The client's metadata document was checked at consent, and its code and tokens are bound to this id.
  if (isDocumentUrl(id)) return id;

  const client = await findClient(relay, id);
  if (!client) throw new OAuthError('invalid_client', UNKNOWN_CLIENT);
  const secret = password || parameters.optional('client_secret') || '';
  if (client.secret_mac && !verifyClientSecret(relay, client, secret))
    throw new OAuthError('invalid_client', "The client's secret is missing or wrong.");
  return id;
}

/** Splits at the last colon: the id may be an unencoded URL, while a secret never contains a colon. */
function basicCredentials(authorization = ''): { user?: string; password?: string } {
  const [, encoded = ''] = /^basic\s+(\S+)$/i.exec(authorization) ?? [];
  const [user, password] = Buffer.from(encoded, 'base64')
    .toString()
    .split(/:([^:]*)$/)
    .map((part) => percentDecode(part));
  return { user, password };
}
