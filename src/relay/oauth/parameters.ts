// The parameters of an OAuth request.

import type { Context } from 'hono';
import { readJsonBody, readTextBody } from '../../http/request.ts';
import { Refusal } from '../../platform/errors.ts';
import { OAuthError } from './errors.ts';

/** These requests are unauthenticated, and none needs to be larger. */
export const MAX_OAUTH_BYTES = 32 * 1024;

export class OAuthParameters {
  readonly #given: URLSearchParams;

  constructor(given: URLSearchParams) {
    this.#given = given;
  }

  /** Reads the query of a GET, or the form of a POST. A JSON body is accepted too, since hand-written clients send one. */
  static async of(c: Context): Promise<OAuthParameters> {
    const { req } = c;
    if (req.method !== 'POST') return new OAuthParameters(new URL(req.url).searchParams);
    try {
      if (!req.header('content-type')?.includes('json'))
        return new OAuthParameters(new URLSearchParams(await readTextBody(c, MAX_OAUTH_BYTES)));
      const fields = Object.entries((await readJsonBody(c, MAX_OAUTH_BYTES)) ?? {});
      return new OAuthParameters(
        new URLSearchParams(fields.filter(([, value]) => typeof value === 'string')),
      );
    } catch (error) {
      throw error instanceof Refusal ? new OAuthError('invalid_request', error.message) : error;
    }
  }

  /** An empty parameter counts as left out. */
  all(name: string): string[] {
    return this.#given.getAll(name).filter(Boolean);
  }

  optional(name: string): string | undefined {
    const [value, repeat] = this.all(name);
    if (repeat !== undefined) throw new OAuthError('invalid_request', `${name} is given more than once.`);
    return value;
  }

  required(name: string): string {
    const value = this.optional(name);
    if (value === undefined) throw new OAuthError('invalid_request', `${name} is missing.`);
    return value;
  }

  /** RFC 8707. Tokens work at this relay alone, so a request for another resource is a misconfiguration. */
  checkResource(base: string): void {
    const normalize = (url: string) => URL.parse(url)?.href.replace(/(?:\/mcp)?\/?$/, '');
    if (this.all('resource').every((resource) => normalize(resource) === normalize(base))) return;
    throw new OAuthError(
      'invalid_target',
      `resource must be ${base}/mcp. If the app was given another URL for this relay, set public_url to that.`,
    );
  }
}
