// Real OAuth clients, and stand-ins that do as each hosted app is documented to.

import * as sdk2026 from '@modelcontextprotocol/client';
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { HOUR } from '../../../src/platform/clock.ts';
import { findApp } from '../../../src/relay/access/apps/apps.ts';
import { createPairingCode } from '../../../src/relay/access/grants/pairing.ts';
import { parseHost } from '../../../src/relay/access/hosts.ts';
import { runAudit } from '../../../src/relay/audit/audit.ts';
import { addPresetClient } from '../../../src/relay/oauth/clients.ts';
import { callTool, mcpClient } from '../../support/mcp.js';
import { App, pairingCode, register, submit, visit } from '../../support/oauth.js';
import { LISTED, startRelay } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';

/** What an SDK needs of its host program: somewhere to keep things, and a browser. */
function provider() {
  const kept = {};
  const slot = (read, write) => ({
    [read]: () => kept[read],
    [write](value) {
      kept[read] = value;
    },
  });
  const redirectUrl = 'http://127.0.0.1:49152/callback';
  return {
    redirectUrl,
    clientMetadata: { client_name: 'An SDK', redirect_uris: [redirectUrl] },
    ...slot('clientInformation', 'saveClientInformation'),
    ...slot('tokens', 'saveTokens'),
    ...slot('codeVerifier', 'saveCodeVerifier'),
    ...slot('discoveryState', 'saveDiscoveryState'),
    ...slot('opened', 'redirectToAuthorization'),
  };
}

test.each([
  ['1.x', { Client, StreamableHTTPClientTransport, UnauthorizedError }, {}, ({ answer }) => answer.code],
  ['2', sdk2026, { versionNegotiation: { mode: 'auto' } }, ({ location }) => new URL(location).searchParams],
])(
  'the client of SDK %s signs in knowing only the URL, sends a letter, and refreshes by itself',
  async (_, sdk, options, callbackOf) => {
    const relay = await startRelay();
    const authProvider = provider();
    const transport = () =>
      new sdk.StreamableHTTPClientTransport(new URL(`${relay.url}/mcp`), { authProvider });
    const client = () => new sdk.Client({ name: 'test', version: '1' }, options);

    const first = transport();
    await expect(client().connect(first)).rejects.toThrow(sdk.UnauthorizedError);
    const pairing_code = await pairingCode(relay, 'chatgpt', 'localhost');
    await first.finishAuth(callbackOf(await submit(await visit(authProvider.opened()), { pairing_code })));

    const chatgpt = client();
    await chatgpt.connect(transport());
    onTestFinished(() => chatgpt.close());
    const { id } = await callTool(chatgpt, 'send_letter', { to: 'grok', body: 'สวัสดีจาก OAuth' });
    expect(await relay.as('grok').readLetter({ id })).toMatchObject({
      from: 'chatgpt',
      body: 'สวัสดีจาก OAuth',
    });

    const { access_token } = authProvider.tokens();
    relay.clock.advance(HOUR);
    expect((await callTool(chatgpt, 'get_status')).agent).toBe('chatgpt');
    expect(authProvider.tokens().access_token).not.toBe(access_token);
  },
);

/** Each way to come by a client id. It is given the redirects that the app declares. */
const WAYS = {
  async document(_, redirect_uris, more) {
    const host = await startTarget(() => ({
      status: 200,
      body: JSON.stringify({ client_id: host.url, redirect_uris, ...more }),
    }));
    return { client_id: host.url };
  },
  dynamic: (relay, redirect_uris, more) =>
    register(relay, { redirect_uris, token_endpoint_auth_method: 'none', ...more }),
  preset: (relay, redirect_uris) => addPresetClient(relay.owner, { redirect_uris, confidential: true }),
};

const CHATGPT = 'https://chatgpt.com/connector_platform_oauth_redirect';
const GROK = 'https://grok.com/connectors-oauth-exchange-code/';
const GROK_BOT = 'https://www.cursor.com/bot/mcp/oauth/callback';
const MUSE = 'https://agent.meta.ai/api/hatch/oauth/callback';
const CLAUDE = 'https://claude.ai/api/mcp/auth_callback';
const CURSOR = 'cursor://anysphere.cursor-mcp/oauth/callback';
const SIGNED = {
  token_endpoint_auth_method: 'private_key_jwt',
  token_endpoint_auth_methods_supported: ['none', 'private_key_jwt'],
};
const MORE_GRANTS = {
  grant_types: ['authorization_code', 'refresh_token', 'urn:ietf:params:oauth:grant-type:jwt-bearer'],
};

test.each([
  ['chatgpt', 'document', CHATGPT, { metadata: SIGNED }],
  ['chatgpt', 'dynamic', 'https://chatgpt.com/connector/oauth/Ab3dEf', {}],
  ['chatgpt', 'preset', CHATGPT, {}],
  ['grok', 'document', GROK, {}],
  ['grok', 'dynamic', GROK, {}],
  ['grok', 'preset', GROK, {}],
  ['grok-bot', 'document', GROK_BOT, {}],
  ['grok-bot', 'dynamic', GROK_BOT, { declares: ['grokbot://mcp/oauth/callback', CURSOR, GROK_BOT] }],
  ['muse', 'preset', MUSE, { basic: true }],
  ['muse', 'dynamic', MUSE, { basic: true, metadata: { token_endpoint_auth_method: 'client_secret_basic' } }],
  ['claude', 'document', CLAUDE, { metadata: MORE_GRANTS }],
  [
    'claude',
    'dynamic',
    CLAUDE,
    { metadata: { ...MORE_GRANTS, token_endpoint_auth_method: 'client_secret_post' } },
  ],
  ['claude', 'preset', CLAUDE, {}],
  [
    'claude-code',
    'document',
    'http://localhost:53124/callback',
    { declares: ['http://localhost/callback', 'http://127.0.0.1/callback'] },
  ],
  [
    'claude-code',
    'dynamic',
    'http://localhost:53124/callback',
    { declares: ['http://localhost:41000/callback'] },
  ],
  ['codex', 'document', 'http://127.0.0.1:61002/callback', { declares: ['http://127.0.0.1/callback'] }],
  ['codex', 'dynamic', 'http://127.0.0.1:61002/callback', {}],
  [
    'gemini-cli',
    'document',
    'http://localhost:7777/oauth/callback',
    { declares: ['http://localhost/oauth/callback'] },
  ],
  ['gemini-cli', 'dynamic', 'http://localhost:7777/oauth/callback', {}],
  ['cursor', 'dynamic', CURSOR, {}],
  [
    'cursor',
    'dynamic',
    'http://localhost:8787/callback',
    { declares: [CURSOR, 'http://localhost:8787/callback'] },
  ],
])(
  '%s signs in with a %s client, returning to %s',
  async (id, way, redirect_uri, { declares = [redirect_uri], metadata, basic }) => {
    const relay = await startRelay({
      settings: { outbound: { allow_private: ['127.0.0.1'] } },
      agents: { assistant: {} },
    });
    const app = new App(relay, await WAYS[way](relay, declares, metadata), { redirect_uri, basic });
    const hosts = [...new Set(findApp(id).redirects.map(parseHost))];
    const { pairing_code } = await createPairingCode(relay.owner, 'assistant', { hosts }, LISTED);

    const { status, location, answer } = await app.consent(pairing_code, { scope: 'openid offline_access' });
    expect([status, location.split('?')[0]]).toEqual([303, redirect_uri]);
    expect(answer).toEqual({ code: expect.stringMatching(/^wxb_/), state: 'the state', iss: relay.url });

    const tokens = await app.refresh((await app.redeem(answer.code)).refresh_token, {
      resource: `${relay.url}/mcp`,
    });
    const client = await mcpClient(2026, relay.url, tokens.access_token);
    expect((await callTool(client, 'get_status')).agent).toBe('assistant');
    expect((await runAudit(relay.owner)).drift).toEqual([]);
  },
);

test("the xAI API's static key works bare, as it sends it", async () => {
  const relay = await startRelay();
  const body = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 'get_status' },
  });
  const response = await fetch(`${relay.url}/mcp`, {
    method: 'POST',
    headers: { authorization: relay.keys.grok.key },
    body,
  });
  expect((await response.json()).result.structuredContent.agent).toBe('grok');
});
