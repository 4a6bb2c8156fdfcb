// What an app says of itself, in a registration or in a document. What the relay does not know is ignored.

import { OAuthError } from './errors.ts';
import { isRedirectUri, REDIRECT_RULE } from './redirects.ts';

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

  // An app may list redirects for all its platforms. One that is of no use here does not spoil the others.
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
