import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { tryFastPath } from '../../src/http/mcp/fast-path.ts';
import { createSdkHandler } from '../../src/http/mcp/server.ts';
import { Refusal } from '../../src/platform/errors.ts';

const MODERN = '2026-07-28';
const KEY = 'io.modelcontextprotocol/';
const ENVELOPE = {
  [`${KEY}protocolVersion`]: MODERN,
  [`${KEY}clientInfo`]: { name: 'test', version: '1' },
  [`${KEY}clientCapabilities`]: {},
};

/** Its one tool says what it was given, so that a difference in the arguments shows in the answer. */
const authenticated = {
  tools: [],
  instructions: () => '',
  async callTool(name, args) {
    if (name !== 'echo') throw new Refusal('not_found', 'There is no such tool.');
    return { args, unsaid: undefined };
  },
};

const bySdk = createSdkHandler({}, [], []);

/** Whether the fast path takes the call. If so, it must answer as the SDK does. */
async function isTaken({ headers, params, ...rest }) {
  const given = Object.entries(headers).filter(([, value]) => value !== undefined);
  const request = new Request('http://relay.test/mcp', { method: 'POST', headers: given });
  const sent = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params, ...rest });
  const answer = await tryFastPath(authenticated, request.headers, JSON.parse(sent));
  if (!answer) return false;

  const response = await bySdk(authenticated, request, JSON.parse(sent));
  expect(response.status).toBe(200);
  expect([...response.headers]).toEqual([['content-type', 'application/json']]);
  expect(JSON.parse(JSON.stringify(answer))).toEqual(await response.json());
  return true;
}

function callOf(version, { name = 'echo', meta } = {}) {
  const modern = version === MODERN;
  return {
    headers: {
      'mcp-protocol-version': version,
      ...(modern && { 'mcp-method': 'tools/call', 'mcp-name': name }),
    },
    params: { name, arguments: { body: 'สวัสดี' }, _meta: modern ? { ...ENVELOPE, ...meta } : meta },
  };
}

const VERSIONS = [undefined, '2025-03-26', '2025-06-18', '2025-11-25', MODERN];

describe.each(VERSIONS)('with the protocol version %s', (version) => {
  test.each([
    ['a result', {}],
    ['a refusal', { name: 'unknown' }],
    ["a call with an app's own metadata", { meta: { progressToken: 7, 'openai/locale': 'th' } }],
  ])('the fast path answers %s as the SDK does', async (_, options) => {
    expect(await isTaken(callOf(version, options))).toBe(true);
  });
});

/** Each is a place in a call, and what may stand there instead. */
const ODDITIES = [
  [['jsonrpc'], [undefined, '1.0']],
  [['id'], [undefined, null, 0, -1, 1.5, 2 ** 53, '', 'ก', {}]],
  [['method'], ['tools/list', 'initialize']],
  [['result'], [{}]],
  [
    ['params', 'name'],
    [undefined, 7, '', 'other', '=?base64?ZWNobw==?='],
  ],
  [
    ['params', 'arguments'],
    [undefined, null, [], 'text', {}, JSON.parse('{"__proto__":{"to":"grok"}}')],
  ],
  [
    ['params', 'task'],
    [{}, 7],
  ],
  [
    ['params', 'requestState'],
    ['state', 7],
  ],
  [['params', 'inputResponses'], [{}]],
  [
    ['params', '_meta'],
    [undefined, null, 7, [], {}, ENVELOPE],
  ],
  [
    ['params', '_meta', 'progressToken'],
    ['token', 1.5, {}],
  ],
  [
    ['params', '_meta', 'traceparent'],
    ['00-1-2-01', 7],
  ],
  [
    ['params', '_meta', `${KEY}protocolVersion`],
    [undefined, 7, '2025-11-25', '2027-01-01', MODERN],
  ],
  [
    ['params', '_meta', `${KEY}clientInfo`],
    [undefined, {}, 7],
  ],
  [
    ['params', '_meta', `${KEY}clientCapabilities`],
    [undefined, 7, { roots: 7 }, { elicitation: {} }],
  ],
  [
    ['params', '_meta', `${KEY}logLevel`],
    ['debug', 'loud'],
  ],
  [
    ['params', '_meta', `${KEY}related-task`],
    [{ taskId: 'a' }, 7],
  ],
  [
    ['headers', 'mcp-protocol-version'],
    [...VERSIONS, '', '2024-01-01', '2027-01-01'],
  ],
  [
    ['headers', 'mcp-method'],
    [undefined, 'tools/call', 'tools/list'],
  ],
  [
    ['headers', 'mcp-name'],
    [undefined, 'echo', 'other', '=?base64?ZWNobw==?='],
  ],
  [['headers', 'mcp-session-id'], ['session']],
].flatMap(([path, values]) => values.map((value) => ({ path, value })));

function withOddity(whole, { path: [key, ...path], value }) {
  return { ...whole, [key]: path.length > 0 ? withOddity(whole?.[key], { path, value }) : value };
}

test('an odd call is left to the SDK, or answered as it would be', async () => {
  const taken = [];
  for (const version of VERSIONS)
    for (const oddity of ODDITIES) taken.push(await isTaken(withOddity(callOf(version), oddity)));
  expect(new Set(taken)).toEqual(new Set([true, false]));

  const oddities = fc.array(fc.constantFrom(...ODDITIES), { minLength: 2, maxLength: 3 });
  const property = fc.asyncProperty(fc.constantFrom(...VERSIONS), oddities, async (version, several) => {
    await isTaken(several.reduce(withOddity, callOf(version)));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
