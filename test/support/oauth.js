// An app that signs in by hand, one request at a time. It reads each redirect and follows none.

import { createHash, randomBytes } from 'node:crypto';
import { createPairingCode } from '../../src/relay/access/grants/pairing.ts';
import { LISTED } from './relay.js';

export const CALLBACK = 'https://app.example/callback';

export async function pairingCode(relay, agent = 'chatgpt', host = 'app.example', options = LISTED) {
  return (await createPairingCode(relay.owner, agent, { hosts: [host] }, options)).pairing_code;
}

const ENTITIES = { quot: '"', '#39': "'", lt: '<', gt: '>', amp: '&' };

/** Posts the consent page's form as a browser would, and gives the answer. */
export async function submit(page, fields) {
  const inputs = page.text.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g);
  const hidden = Array.from(inputs, ([, name, value]) => [
    name,
    value.replace(/&(#?\w+);/g, (_, entity) => ENTITIES[entity]),
  ]);
  const [, action] = /<form method="post" action="([^"]*)"/.exec(page.text);
  return visit(new URL(action, page.url), {
    method: 'POST',
    body: new URLSearchParams([...hidden, ...Object.entries(fields)]),
  });
}

/** `{status, text, headers}`, and for a redirect its `location` and the `answer` in its query. */
export async function visit(url, request) {
  const response = await fetch(url, { ...request, redirect: 'manual' });
  const location = response.headers.get('location') ?? undefined;
  const answer = location && Object.fromEntries(new URL(location).searchParams);
  return {
    url,
    status: response.status,
    headers: response.headers,
    text: await response.text(),
    location,
    answer,
  };
}

const given = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== undefined));

export class App {
  verifier = randomBytes(32).toString('base64url');

  /** `client` is `{client_id, client_secret?}`. With `basic`, the secret goes in the header. */
  constructor(relay, client, { redirect_uri = CALLBACK, basic = false } = {}) {
    Object.assign(this, { relay, client, redirect_uri, basic });
  }

  static async register(relay, metadata = {}, options = {}) {
    const redirect_uris = [options.redirect_uri ?? CALLBACK];
    return new App(
      relay,
      await register(relay, { redirect_uris, token_endpoint_auth_method: 'none', ...metadata }),
      options,
    );
  }

  authorizeUrl(more = {}) {
    const query = given({
      response_type: 'code',
      client_id: this.client.client_id,
      redirect_uri: this.redirect_uri,
      code_challenge: createHash('sha256').update(this.verifier).digest('base64url'),
      code_challenge_method: 'S256',
      state: 'the state',
      resource: `${this.relay.url}/mcp`,
      ...more,
    });
    return `${this.relay.url}/authorize?${query}`;
  }

  authorize(more) {
    return visit(this.authorizeUrl(more));
  }

  async consent(pairing_code, more) {
    return submit(await this.authorize(more), { pairing_code, decision: 'allow' });
  }

  /** A fresh authorization code for the agent. */
  async code(agent, options) {
    return (
      await this.consent(await pairingCode(this.relay, agent, new URL(this.redirect_uri).hostname, options))
    ).answer.code;
  }

  redeem(code, more) {
    const { verifier: code_verifier, redirect_uri } = this;
    return this.post('/token', {
      grant_type: 'authorization_code',
      code,
      code_verifier,
      redirect_uri,
      ...more,
    });
  }

  async signIn(agent, options) {
    return this.redeem(await this.code(agent, options));
  }

  refresh(refresh_token, more) {
    return this.post('/token', { grant_type: 'refresh_token', refresh_token, ...more });
  }

  async post(path, fields) {
    const { client_id, client_secret } = this.client;
    const headers = this.basic ? { authorization: `Basic ${btoa(`${client_id}:${client_secret}`)}` } : {};
    const body = given({ ...(!this.basic && { client_id, client_secret }), ...fields });
    const response = await fetch(this.relay.url + path, { method: 'POST', headers, body });
    return { status: response.status, ...(await response.json()) };
  }
}

export async function register(relay, metadata) {
  const request = {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(metadata),
  };
  const response = await fetch(`${relay.url}/register`, request);
  return { status: response.status, ...(await response.json()) };
}

/** The agent that a token acts as, or the code with which it is refused. */
export function holderOf(relay, token) {
  return relay
    .as(token)
    .getStatus()
    .then(
      ({ agent }) => agent,
      ({ code }) => code,
    );
}
