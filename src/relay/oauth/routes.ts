// A small OAuth 2.1 authorization server. There are no accounts: a pairing code proves the owner's consent.

import { type Context, Hono } from 'hono';
import { cors } from 'hono/cors';
import { RESOURCE_METADATA } from '../../http/public-app.ts';
import { baseUrl } from '../../http/request.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { authorizeEndpoint } from './authorize.ts';
import { GRANT_TYPES, handleRegister, handleRevoke, handleToken } from './back-channel.ts';
import { AUTH_METHODS } from './client-metadata.ts';
import { logOAuthError, logThrottling, OAuthError } from './errors.ts';

export function oauthRoutes(relay: Relay): Hono {
  const routes = new Hono({ strict: false });
  // These routes use no cookies, so a client that runs in a page of any origin may call.
  const anyOrigin = cors();

  const publish = (path: string, describe: (base: string) => object) =>
    routes.use(path, anyOrigin).get(path, (c) => c.json(describe(baseUrl(c, relay.settings))));
  publish(RESOURCE_METADATA, resourceMetadata);
  publish(`${RESOURCE_METADATA}/mcp`, resourceMetadata);
  publish('/.well-known/oauth-authorization-server', serverMetadata);

  routes.on(['GET', 'POST'], '/authorize', authorizeEndpoint(relay));
  const backChannel = [
    ['register', handleRegister, 201],
    ['token', handleToken, 200],
    ['revoke', handleRevoke, 200],
  ] as const;
  for (const [step, handle, status] of backChannel) {
    routes.use(`/${step}`, anyOrigin).post(`/${step}`, (c) =>
      handle(relay, c).then(
        (result) => c.json(result, status),
        (error) => respondWithError(relay, c, step, error),
      ),
    );
  }
  return routes;
}

async function respondWithError(relay: Relay, c: Context, step: string, error: unknown): Promise<Response> {
  if (error instanceof OAuthError) {
    await logOAuthError(relay, step, error);
    if (error.code !== 'invalid_client') return c.json(error.toJSON(), 400);
    return c.json(error.toJSON(), 401, { 'www-authenticate': 'Basic realm="waxbell"' });
  }
  // Throttling and server faults must not be reported as `invalid_grant`, or the app would discard its tokens.
  if (error instanceof Refusal) {
    await logThrottling(relay, step, error);
    const headers = { 'retry-after': String(error.details.retry_after_seconds) };
    return c.json({ error: 'too_many_requests', error_description: error.message }, 429, headers);
  }
  relay.log.error({ err: error, step }, 'a sign-in could not be finished');
  return c.json({ error: 'temporarily_unavailable', error_description: 'Try again shortly.' }, 503);
}

/** RFC 9728. */
function resourceMetadata(base: string): object {
  return {
    resource: `${base}/mcp`,
    resource_name: 'waxbell',
    authorization_servers: [base],
    bearer_methods_supported: ['header'],
  };
}

/** RFC 8414. No scopes are advertised: apps would request them all, and a grant always has its agent's rights. */
function serverMetadata(base: string): object {
  return {
    issuer: base,
    authorization_endpoint: `${base}/authorize`,
    token_endpoint: `${base}/token`,
    registration_endpoint: `${base}/register`,
    revocation_endpoint: `${base}/revoke`,
    response_types_supported: ['code'],
    response_modes_supported: ['query'],
    grant_types_supported: GRANT_TYPES,
    code_challenge_methods_supported: ['S256'],
    token_endpoint_auth_methods_supported: AUTH_METHODS,
    revocation_endpoint_auth_methods_supported: AUTH_METHODS,
    client_id_metadata_document_supported: true,
    authorization_response_iss_parameter_supported: true,
  };
}
