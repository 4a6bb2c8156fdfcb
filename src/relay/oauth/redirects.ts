// Where a browser may be sent with an authorization code.

import { isLoopback } from '../access/hosts.ts';

/** Any program can claim a private scheme, so only this one, which Cursor needs, is taken. */
const CURSOR = 'cursor://anysphere.cursor-mcp/oauth/callback';
const MAX_LENGTH = 1000;

export const REDIRECT_RULE = 'https, or http on loopback, with no user, password or fragment';

export function isRedirectUri(uri: unknown): uri is string {
  if (typeof uri !== 'string' || uri.length > MAX_LENGTH || /[^\x21-\x7e]|[#\\]/.test(uri)) return false;
  const url = URL.parse(uri);
  if (!url || url.username || url.password || !/^[\w.:[\]-]+$/.test(url.hostname)) return false;
  return (
    uri === CURSOR || url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url.hostname))
  );
}

/** Exactly one of those registered; but a program on the user's machine listens on whichever port is free. */
export function isRegistered(uri: string, registered: readonly string[]): boolean {
  return (
    isRedirectUri(uri) && registered.some((each) => withoutLoopbackPort(each) === withoutLoopbackPort(uri))
  );
}

function withoutLoopbackPort(uri: string): string {
  const url = new URL(uri);
  if (!isLoopback(url.hostname)) return uri;
  url.port = '';
  return url.href;
}
