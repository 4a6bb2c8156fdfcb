// Clients whose id is the URL of a document that describes them (CIMD).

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

/** As long as a person may take over the consent page. */
const KEPT_MS = 10 * MINUTE;
const MAX_KEPT = 100;

export function isDocumentUrl(client_id: string): boolean {
  const url = client_id.length <= 1000 ? URL.parse(client_id) : null;
  return (
    url?.href === client_id &&
    /^https?:$/.test(url.protocol) &&
    url.pathname !== '/' &&
    !client_id.includes('#')
  );
}

export function documentReader(relay: Relay): (url: string) => Promise<OAuthClient> {
  // A map keeps its order, so the oldest comes first.
  const kept = new Map<string, { client: OAuthClient; until: number }>();
  return async (url) => {
    const known = kept.get(url);
    if (known && known.until > relay.clock.now()) return known.client;
    const client = await fetchOrBuiltIn(relay, url);
    kept.delete(url);
    kept.set(url, { client, until: relay.clock.now() + KEPT_MS });
    const [oldest = url] = kept.keys();
    if (kept.size > MAX_KEPT) kept.delete(oldest);
    return client;
  };
}

/** A known app is kept out neither by its own site's bot protection nor by a flood that has spent the fetches. */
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
 * Against the document's host, since behind a tunnel all callers have one address. A client that is signed
 * in has a share of its own, which nobody can spend by asking for other documents at its host.
 */
async function countFetch(relay: Relay, url: string): Promise<void> {
  const { floods, store } = relay;
  if ((await listValidGrants(relay, store.db, url)).length > 0) return floods.outboundCalls(url);
  // The host's share comes first, so that a flood at one host spends little of what all have.
  await floods.outboundCalls(`//${new URL(url).hostname}`);
  await floods.anonymousOutboundCalls('');
}

async function fetchDocument(relay: Relay, url: string): Promise<OAuthClient> {
  const fault = (what: string) =>
    new OAuthError('invalid_client', `The client's metadata document at ${new URL(url).hostname} ${what}.`);
  const answer = await requestUntrustedUrl(relay.settings, {
    method: 'GET',
    url,
    headers: { accept: 'application/json' },
  });
  if ('failure' in answer) {
    // The reason would tell a stranger which names exist inside the network.
    await warnThrottled(
      relay,
      [],
      { host: new URL(url).hostname, reason: answer.reason },
      'a metadata document could not be fetched',
    );
    throw fault('could not be fetched');
  }
  if (answer.status !== 200) throw fault(`could not be fetched: HTTP ${answer.status}`);

  let document: unknown;
  try {
    document = JSON.parse(answer.body);
  } catch {
    throw fault('is not JSON');
  }
  const { fields, client_name, redirect_uris } = readClientMetadata(document);
  if (fields.client_id !== url) throw fault('names another client_id');
  // ChatGPT prefers a signed assertion in the singular field, and offers `none` in the plural one.
  const methods = [
    fields.token_endpoint_auth_methods_supported,
    fields.token_endpoint_auth_method ?? 'none',
  ].flat();
  if (!methods.includes('none')) throw fault('does not offer the authentication method none');
  return { client_id: url, client_name, redirect_uris };
}
