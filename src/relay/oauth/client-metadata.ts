// Validates an app's metadata, from a registration or a document, and its redirect URIs. Unknown fields are ignored.

import { isLoopbackHost } from '../access/hosts.ts';
import { OAuthError } from './errors.ts';

export const AUTH_METHODS = ['none', 'client_secret_basic', 'client_secret_post'];

const MAX_REDIRECTS = 20;
const MAX_NAME = 100;

export function readClientMetadata(value: unknown): {
  fields: Record<string, unknown>;
  client_name?: string;
  redirect_uris: string[];
} {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new OAuthError('invalid_client_metadata', "The client's metadata is not a JSON object.");
  }
  const fields = value as Record<string, unknown>;
  const { client_name: name, redirect_uris: uris } = fields;

  // An app may list redirects for all its platforms. Those that are not valid here are skipped.
  const redirect_uris = Array.isArray(uris) ? [...new Set(uris.filter(isRedirectUri))] : [];
  if (redirect_uris.length === 0 || redirect_uris.length > MAX_REDIRECTS) {
    throw new OAuthError(
      'invalid_redirect_uri',
      `redirect_uris must hold 1 to ${MAX_REDIRECTS} URIs that are ${REDIRECT_RULE}.`,
    );
  }
  const visible = typeof name === 'string' ? name.replace(/[\p{Cc}\p{Cf}\s]+/gu, ' ').trim() : '';
  return { fields, redirect_uris, client_name: [...visible].slice(0, MAX_NAME).join('') || undefined };
}

/** The only custom-scheme redirect that is accepted, because any program can claim such a scheme. Cursor needs it. */
const CURSOR_REDIRECT = 'cursor://anysphere.cursor-mcp/oauth/callback';
const MAX_URI_LENGTH = 1000;

export const REDIRECT_RULE = 'https, or http on loopback, with no user, password or fragment';

export function isRedirectUri(uri: unknown): uri is string {
  if (typeof uri !== 'string' || uri.length > MAX_URI_LENGTH || /[^\x21-\x7e]|[#\\]/.test(uri)) return false;
  const url = URL.parse(uri);
  if (!url || url.username || url.password || !/^[\w.:[\]-]+$/.test(url.hostname)) return false;
  return (
    uri === CURSOR_REDIRECT ||
    url.protocol === 'https:' ||
    (url.protocol === 'http:' && isLoopbackHost(url.hostname))
  );
}

/** Requires an exact match, except for the port of a loopback URI: a local app listens on whichever port is free. */
export function isRegisteredRedirect(uri: string, registered: readonly string[]): boolean {
  return (
    isRedirectUri(uri) && registered.some((each) => withoutLoopbackPort(each) === withoutLoopbackPort(uri))
  );
}

function withoutLoopbackPort(uri: string): string {
  const url = new URL(uri);
  if (!isLoopbackHost(url.hostname)) return uri;
  url.port = '';
  return url.href;
}
