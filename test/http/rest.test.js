import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { allServers } from '../../src/app/features.ts';
import { refusalOf, startRelay } from '../support/relay.js';

const note = { to: 'grok', body: 'Hello.' };

async function rest(settings) {
  const relay = await startRelay({ settings });
  const ask = async (path, { key = relay.keys.muse.key, ...request } = {}) => {
    const method = 'body' in request ? 'POST' : 'GET';
    const response = await fetch(relay.url + path, {
      method,
      duplex: 'half',
      headers: { authorization: `Bearer ${key}` },
      ...request,
    });
    return {
      status: response.status,
      headers: Object.fromEntries(response.headers),
      ...(await response.json()),
    };
  };
  return { relay, ask };
}

test('/openapi.json needs no key, and describes exactly what each route answers', async () => {
  const { relay } = await rest();
  const { paths, servers } = await (await fetch(`${relay.url}/openapi.json`)).json();
  expect(servers).toEqual([{ url: relay.url }]);

  const muse = relay.as('muse');
  const sent = await muse.sendLetter({
    to: 'muse',
    cc: ['grok'],
    body: 'At 10.0.0.1',
    redact: true,
    quiet: true,
    proof: true,
  });
  const results = {
    'post /v1/letters': sent,
    'get /v1/inbox': await muse.listInbox(),
    'get /v1/letters/{id}': await muse.readLetter({ id: sent.id, max_chars: 2, proof: true }),
    'post /v1/inbox/read': await muse.markRead({ ids: [sent.id] }),
    'get /v1/status': await muse.getStatus({ proof: true }),
  };
  const operations = Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, each]) => [`${method} ${path}`, each]),
  );
  const FILE_OPERATIONS = ['upload_file', 'download_file'];
  const tools = (await allServers()).flatMap(({ tools = [] }) => tools.map(({ name }) => name));
  expect(operations.map(([, { operationId }]) => operationId).sort()).toEqual(
    [...tools, ...FILE_OPERATIONS].sort(),
  );
  // The other toolsets' results are held to their schemas by every call in their own tests.
  const mail = operations.filter(
    ([, { tags, operationId }]) => tags.includes('mail') && !FILE_OPERATIONS.includes(operationId),
  );
  expect(mail.map(([route]) => route)).toEqual(Object.keys(results));
  for (const [route, { responses }] of mail) {
    const { schema } = responses[200].content['application/json'];
    expect(z.fromJSONSchema(schema).parse(results[route])).toEqual(results[route]);
    expect(Object.keys((schema.anyOf?.[0] ?? schema).properties)).toEqual(
      expect.arrayContaining(Object.keys(results[route])),
    );
  }
  expect(paths['/v1/letters/{id}'].get.parameters[0]).toMatchObject({
    name: 'id',
    in: 'path',
    required: true,
  });
});

test.each([
  ['malformed JSON', '/v1/letters', { body: '{"to": "grok", "body": "Hel' }, 400, 'invalid_argument'],
  [
    'bytes that are not UTF-8',
    '/v1/letters',
    { body: Buffer.from('{"to":"grok","body":"caf\xe9"}', 'latin1') },
    400,
    'invalid_argument',
  ],
  ['a list for a body', '/v1/letters', { body: '[]' }, 400, 'invalid_argument'],
  ['a number for a body', '/v1/letters', { body: '7' }, 400, 'invalid_argument'],
  ['a wrong key', '/v1/letters', { body: JSON.stringify(note), key: 'wxb_wrong' }, 401, 'unauthorized'],
  [
    'an unknown recipient',
    '/v1/letters',
    { body: '{"to":"grokk","body":"Hello."}' },
    404,
    'unknown_recipient',
  ],
  ['a leak', '/v1/letters', { body: '{"to":"grok","body":"On nas.local"}' }, 422, 'leak_detected'],
  ['a bad cursor', '/v1/inbox?cursor=%ff', {}, 400, 'invalid_argument'],
  ['an unknown route', '/v1/everything', {}, 404, 'not_found'],
])('%s gets its status and code, and nothing is stored or spent', async (_, path, request, status, code) => {
  const { relay, ask } = await rest();
  expect(await ask(path, request)).toMatchObject({ status, error: { code, message: expect.any(String) } });
  expect([await relay.rows('letters'), await relay.rows('sends')]).toEqual([[], []]);
});

test('a request past 2 MiB is refused, with or without a declared length, and the next is served', async () => {
  const { ask } = await rest();
  const padded = (bytes) => JSON.stringify(note).padEnd(bytes);
  for (const asBody of [(text) => text, (text) => Readable.from(text.match(/.{1,65536}/g))]) {
    expect(await ask('/v1/letters', { body: asBody(padded(2_097_153)) })).toMatchObject({
      status: 413,
      error: { limit: 2_097_152 },
    });
    expect((await ask('/v1/letters', { body: asBody(padded(2_097_152)) })).status).toBe(200);
  }
});

test('a body that was saved with a BOM is read as any other', async () => {
  const { ask } = await rest();
  expect((await ask('/v1/letters', { body: `\ufeff${JSON.stringify(note)}\r\n` })).status).toBe(200);
});

test('the log names routes, and holds no URL', async () => {
  const { relay, ask } = await rest();
  await ask('/v1/inbox?query=private-words');
  await ask('/v1/letters/private-words');
  await ask('/private-words');
  expect(relay.logs.join('')).toContain('"route":"/v1/letters/:id"');
  expect(relay.logs.join('')).not.toContain('private-words');
});

test('/readyz depends on the database, and /healthz on nothing', async () => {
  const { relay } = await rest();
  const statuses = () =>
    Promise.all(['/healthz', '/readyz'].map(async (path) => (await fetch(relay.url + path)).status));
  expect(await statuses()).toEqual([200, 200]);
  await relay.edit((db) => db.schema.alterTable('relay').renameTo('away'));
  expect(await statuses()).toEqual([200, 503]);
});

describe('flood limits', () => {
  test('hold each key to its requests a minute', async () => {
    const { relay, ask } = await rest({ gate: { requests_per_minute: 3 } });
    for (let i = 0; i < 3; i++) expect((await ask('/v1/status')).status).toBe(200);
    const { status, error, headers } = await ask('/v1/status');
    expect([status, error.code]).toEqual([429, 'rate_limited']);
    expect(Number(headers['retry-after'])).toBe(error.retry_after_seconds);
    expect((await relay.as('grok').getStatus()).agent).toBe('grok');
  });

  test('count scanned text, even of letters that are refused', async () => {
    const { relay } = await rest({ gate: { requests_per_minute: 10 } });
    const leaky = { to: 'grok', body: `10.0.0.1 ${'word '.repeat(50_000)}` };
    const codes = [];
    for (let i = 0; i < 5; i++) codes.push((await refusalOf(relay.as('muse').sendLetter(leaky))).code);
    expect(codes).toEqual([...Array(4).fill('leak_detected'), 'rate_limited']);
  });

  test.each([
    [600, 429],
    [0, 401],
  ])(
    'at %i requests a minute answer a run of wrong keys with %i, and never lock out a right one',
    async (requests_per_minute, last) => {
      const { ask } = await rest({ gate: { requests_per_minute } });
      for (let i = 0; i < 60; i++) expect((await ask('/v1/status', { key: 'wrong' })).status).toBe(401);
      expect((await ask('/v1/status', { key: 'wrong' })).status).toBe(last);
      expect((await ask('/v1/status')).status).toBe(200);
    },
  );
});
