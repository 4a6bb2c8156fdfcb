import { describe, expect, test } from 'vitest';
import { updateAgent } from '../../src/relay/access/agents.ts';
import { callTool, ERAS, mcpClient } from '../support/mcp.js';
import { LISTED, startRelay } from '../support/relay.js';

const FIVE = ['send_letter', 'list_inbox', 'read_letter', 'mark_read', 'get_status'];

describe.each(ERAS)('a client of %i', (era) => {
  test('sees five marked tools in under 6 KB, and instructions that teach the loop', async () => {
    const relay = await startRelay();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    const listed = await muse.listTools();
    expect(listed.tools.map(({ name }) => name)).toEqual(FIVE);
    expect(Buffer.byteLength(JSON.stringify(listed))).toBeLessThan(6000);
    expect(listed.tools.map(({ annotations }) => annotations)).toMatchObject(
      [false, true, true, false, true].map((readOnlyHint) => ({
        readOnlyHint,
        destructiveHint: false,
        openWorldHint: expect.any(Boolean),
      })),
    );
    for (const name of FIVE) expect(muse.getInstructions()).toContain(name);
  });

  test('gets a result twice over, and a refusal as text alone', async () => {
    const relay = await startRelay();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    const result = await muse.callTool({ name: 'get_status' });
    expect(result.structuredContent).toEqual(await relay.as('muse').getStatus());
    expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);

    const refused = await muse.callTool({ name: 'list_inbox', arguments: { limit: 101 } });
    expect(refused).toMatchObject({ isError: true, content: [{ type: 'text' }] });
    expect(refused.structuredContent).toBeUndefined();
    expect(JSON.parse(refused.content[0].text)).toEqual({
      error: { code: 'invalid_argument', message: expect.stringContaining('at most 100') },
    });
    expect((await callTool(muse, 'delete_everything')).error.code).toBe('not_found');
  });

  test('may write its arguments as models do', async () => {
    const relay = await startRelay();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    const args = {
      to: ' @Grok ',
      body: 42,
      cc: 'chatgpt',
      subject: null,
      quiet: 'false',
      idempotencyKey: 'k',
      inReplyTo: '',
    };
    expect(await callTool(muse, 'send_letter', args)).toMatchObject({
      to: 'grok',
      copies: [{ to: 'chatgpt' }],
    });
    expect((await callTool(muse, 'send_letter', args)).duplicate).toBe(true);
  });

  test('loses its tools with its toolset, on the same connection', async () => {
    const relay = await startRelay();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    await updateAgent(relay.owner, 'muse', { toolsets: ['board'] }, LISTED);
    expect((await muse.listTools()).tools.filter(({ name }) => FIVE.includes(name))).toEqual([]);
    expect((await callTool(muse, 'get_status')).error.code).toBe('forbidden');
  });

  test('is told to try again while the database fails', async () => {
    const relay = await startRelay();
    const muse = await mcpClient(era, relay.url, relay.keys.muse.key);
    await relay.edit((db) => db.schema.alterTable('credentials').renameTo('away'));
    expect((await callTool(muse, 'get_status')).error).toEqual({
      code: 'unavailable',
      message: expect.stringContaining('Try again'),
    });
  });
});

describe('the endpoint', () => {
  const rpc = (method, params) => JSON.stringify({ jsonrpc: '2.0', id: 1, method, params });
  const initialize = (protocolVersion) =>
    rpc('initialize', { protocolVersion, capabilities: {}, clientInfo: { name: 'test', version: '1' } });

  async function endpoint(settings) {
    const relay = await startRelay({ settings });
    const post = (body, headers, path = '/mcp') =>
      fetch(relay.url + path, {
        method: 'POST',
        body,
        redirect: 'error',
        headers: { authorization: relay.keys.muse.key, ...headers },
      });
    return { relay, post };
  }

  test.each(['2025-03-26', '2025-06-18', '2025-11-25'])(
    'speaks %s to a bare client, with or without a final slash',
    async (version) => {
      const { post } = await endpoint();
      for (const path of ['/mcp', '/mcp/']) {
        const response = await post(initialize(version), { accept: 'text/html' }, path);
        expect(await response.json()).toMatchObject({
          result: { protocolVersion: version, serverInfo: { name: 'waxbell' } },
        });
      }
      expect(
        (await post(JSON.stringify({ jsonrpc: '2.0', method: 'notifications/initialized' }))).status,
      ).toBe(202);
      expect(
        (await (await post(rpc('tools/call', { name: 'get_status', arguments: null }))).json()).result
          .structuredContent.agent,
      ).toBe('muse');
    },
  );

  test('answers every anonymous request with 401 and where to learn more', async () => {
    const { relay } = await endpoint({ public_url: 'https://mail.example.com/' });
    const metadata = '/.well-known/oauth-protected-resource/mcp';
    const requests = [
      {},
      { method: 'DELETE' },
      { method: 'POST', body: initialize('2025-11-25') },
      { method: 'POST', body: '{' },
    ];
    for (const request of [...requests, { headers: { authorization: 'Bearer wrong' } }]) {
      const response = await fetch(`${relay.url}/mcp`, request);
      expect([response.status, (await response.json()).error.code]).toEqual([401, 'unauthorized']);
      expect(response.headers.get('www-authenticate')).toBe(
        `Bearer resource_metadata="https://mail.example.com${metadata}"`,
      );
    }
    expect((await (await fetch(relay.url + metadata)).json()).resource).toBe('https://mail.example.com/mcp');
  });

  test('answers a signed-in GET with 405', async () => {
    const { relay } = await endpoint();
    const response = await fetch(`${relay.url}/mcp`, {
      headers: { authorization: `bearer ${relay.keys.muse.key}` },
    });
    expect([response.status, response.headers.get('allow')]).toEqual([405, 'POST']);
  });

  test('refuses and logs an origin that is not listed', async () => {
    const { relay, post } = await endpoint({ allowed_origins: ['https://App.example.com/'] });
    const statusFrom = async (origin) => (await post(rpc('ping'), { origin })).status;
    for (const origin of ['https://app.example.com', 'http://localhost:6274'])
      expect(await statusFrom(origin)).toBe(200);
    for (const origin of ['https://evil.example', 'http://localhost.evil.example', 'null'])
      expect(await statusFrom(origin)).toBe(403);
    expect(relay.logs.join('')).toContain('"origin":"https://evil.example"');
  });

  test('refuses what is not JSON-RPC without quoting it', async () => {
    const { relay, post } = await endpoint();
    const malformed = await post('{"body": "private words');
    expect([malformed.status, (await malformed.json()).error]).toMatchObject([
      400,
      { code: -32700, data: { code: 'invalid_argument' } },
    ]);
    for (const body of [
      '',
      '"private words"',
      '[]',
      '{"private words": 1}',
      rpc('tools/call', { name: 'get_status', arguments: ['private words'] }),
    ]) {
      const answer = await (await post(body)).text();
      expect(JSON.parse(answer).error.code).toBeLessThan(0);
      expect(answer).not.toContain('private words');
    }
    expect(relay.logs.join('')).not.toContain('private words');
  });

  test('reads arguments that come as one JSON string', async () => {
    const { post } = await endpoint();
    const response = await post(
      rpc('tools/call', { name: 'send_letter', arguments: '{"to": "grok", "body": "Hello."}' }),
    );
    expect((await response.json()).result.structuredContent.to).toBe('grok');
  });

  test('answers a batch, but runs none of one that could not be answered whole', async () => {
    const { relay, post } = await endpoint();
    const send = (id) => ({
      jsonrpc: '2.0',
      id,
      method: 'tools/call',
      params: { name: 'send_letter', arguments: { to: 'grok', body: 'Hello.' } },
    });
    const cancel = { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } };
    for (const second of [send(1), cancel])
      expect((await post(JSON.stringify([send(1), second]))).status).toBe(400);
    expect((await post(JSON.stringify(Array.from({ length: 101 }, (_, id) => send(id))))).status).toBe(400);
    expect(await relay.rows('letters')).toEqual([]);
    expect(await (await post(JSON.stringify([send(1), send(2)]))).json()).toMatchObject([
      { id: 1 },
      { id: 2 },
    ]);
  });

  test('refuses a request of more than 2 MiB', async () => {
    const { post } = await endpoint();
    const response = await post(rpc('ping', { padding: 'x'.repeat(2 * 1024 * 1024) }));
    expect([response.status, (await response.json()).error]).toMatchObject([
      413,
      { code: 'too_large', limit: 2_097_152 },
    ]);
  });
});
