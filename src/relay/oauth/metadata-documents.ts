// Client ID Metadata Documents (CIMD): clients whose id is the URL of a JSON document that describes them.

import { MINUTE } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { reasonOf } from '../../platform/errors.ts';
import { requestUntrustedUrl } from '../../platform/outbound/untrusted-urls.ts';
import { warnThrottled } from '../../platform/rate-limits.ts';
import { listValidGrants } from '../access/grants/grants.ts';
import { readClientMetadata } from './client-metadata.ts';
import type { OAuthClient } from './clients.ts';
import { OAuthError } from './errors.ts';
import { KNOWN_CLIENTS } from './known-apps.ts';

/** Long enough for a person to fill in the consent page. */
const CACHE_MS = 10 * MINUTE;
const MAX_CACHED = 100;

export function isDocumentUrl(client_id: string): boolean {
  const url = client_id.length <= 1000 ? URL.parse(client_id) : null;
  return (
    url?.href === client_id &&
    /^https?:$/.test(url.protocol) &&
    url.pathname !== '/' &&
    !client_id.includes('#')
  );
}

export function createDocumentReader(relay: Relay): (url: string) => Promise<OAuthClient> {
  // A Map iterates in insertion order, so the first key is the oldest.
  const cache = new Map<string, { client: OAuthClient; until: number }>();
  return async (url) => {
    const cached = cache.get(url);
    if (cached && cached.until > relay.clock.now()) return cached.client;
    const client = await fetchOrBuiltIn(relay, url);
    cache.delete(url);
    cache.set(url, { client, until: relay.clock.now() + CACHE_MS });
    const [oldest = url] = cache.keys();
    if (cache.size > MAX_CACHED) cache.delete(oldest);
    return client;
  };
}

/** A known app can sign in even if its site's bot protection or the rate limit prevents the fetch. */
async function fetchOrBuiltIn(relay: Relay, url: string): Promise<OAuthClient> {
  try {
    await countFetch(relay, url);
    return await fetchDocument(relay, url);
  } catch (error) {
    const builtIn = KNOWN_CLIENTS.find(({ client_id }) => client_id === url);
    if (!builtIn) throw error;
    relay.log.warn(
      { client_id: url, reason: reasonOf(error) },
      "a known app's built-in redirects are used in place of its metadata document",
    );
    return builtIn;
  }
}

/**
 * Rate-limits fetches by the document's host, since behind a tunnel all callers share one IP address. A client with a
 * valid grant has its own limit, so requests for other documents at its host cannot block it.
 */
async function countFetch(relay: Relay, url: string): Promise<void> {
  const { rateLimits, store } = relay;
  if ((await listValidGrants(relay, store.db, url)).length > 0) return rateLimits.countOutboundCall(url);
  // The host's limit comes first, so that a flood at one host uses little of the shared limit.
  await rateLimits.countOutboundCall(`//${new URL(url).hostname}`);
  await rateLimits.countAnonymousOutboundCall('');
}

async function fetchDocument(relay: Relay, url: string): Promise<OAuthClient> {
  const host = new URL(url).hostname;
  const invalidDocument = (what: string) =>
    new OAuthError('invalid_client', `The client's metadata document at ${host} ${what}.`);
  const response = await requestUntrustedUrl(relay.settings, {
    method: 'GET',
    url,
    headers: { accept: 'application/json' },
  });
  if ('failure' in response) {
    // The reason is logged but not returned: it would reveal which host names exist on the internal network.
    await warnThrottled(
      relay,
      [],
      { host, reason: response.reason },
      'a metadata document could not be fetched',
    );
    throw invalidDocument('could not be fetched');
  }
  if (response.status !== 200) throw invalidDocument(`could not be fetched: HTTP ${response.status}`);

  let document: unknown;
  try {
    document = JSON.parse(response.body);
  } catch {
    throw invalidDocument('is not JSON');
  }
  const { fields, client_name, redirect_uris } = readClientMetadata(document);
  if (fields.client_id !== url) throw invalidDocument('names another client_id');
  // Both fields are read: ChatGPT's `..._method` names a signed assertion, and only its `..._methods_supported` has `none`.
  const methods = [
    fields.token_endpoint_auth_methods_supported,
    fields.token_endpoint_auth_method ?? 'none',
  ].flat();
  if (!methods.includes('none')) throw invalidDocument('does not offer the authentication method none');
  return { client_id: url, client_name, redirect_uris };
}
