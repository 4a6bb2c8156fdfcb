import { expect, test } from 'vitest';
import { sendPost } from '../../../src/platform/outbound/post.ts';
import { startStalledServer } from '../../support/channels.js';
import { startTarget } from '../../support/target.js';

const NOW = Date.parse('2031-03-03T06:00:00Z');
const postTo = (url, more, signal) => sendPost({ url, headers: {}, body: 'hello', ...more }, NOW, signal);

test.each([
  [200, { result: 'accepted' }],
  [202, { result: 'accepted' }],
  [204, { result: 'accepted' }],
  [400, { result: 'failed', reason: 'HTTP 400', aboutThisMessage: true }],
  [401, { result: 'permanent', reason: 'HTTP 401' }],
  [403, { result: 'permanent', reason: 'HTTP 403' }],
  [404, { result: 'failed', reason: 'HTTP 404', aboutThisMessage: false }],
  [410, { result: 'permanent', reason: 'HTTP 410' }],
  [413, { result: 'failed', reason: 'HTTP 413', aboutThisMessage: true }],
  [500, { result: 'failed', reason: 'HTTP 500', aboutThisMessage: false }],
])('HTTP %i is %o', async (status, outcome) => {
  expect(await postTo((await startTarget(status)).url)).toEqual(outcome);
});

test.each([302, 307])('a redirect by %i fails and is not followed', async (status) => {
  const elsewhere = await startTarget();
  const target = await startTarget({ status, headers: { location: elsewhere.url } });
  expect(await postTo(target.url)).toMatchObject({
    result: 'failed',
    reason: expect.stringContaining('redirect'),
  });
  expect(elsewhere.requests).toEqual([]);
});

test.each([
  ['120', 120_000],
  ['1.5', 1500],
  ['Mon, 03 Mar 2031 06:10:00 GMT', 600_000],
  ['Mon, 03 Mar 2031 05:00:00 GMT', undefined],
  ['-5', undefined],
  ['soon', undefined],
])('Retry-After: %s asks for %s ms', async (header, ms) => {
  const target = await startTarget({ status: 429, headers: { 'retry-after': header } });
  expect((await postTo(target.url)).retryAfterMs).toBe(ms);
});

test("a service's own meaning may come from the body, and keeps the pause that was asked for", async () => {
  const statusOverrides = {
    400: (said) => (said === 'busy' ? { result: 'failed', reason: 'later' } : undefined),
  };
  const target = await startTarget({ status: 400, headers: { 'retry-after': '7' }, body: 'busy' });
  expect(await postTo(target.url, { statusOverrides })).toEqual({
    result: 'failed',
    reason: 'later',
    retryAfterMs: 7000,
  });
  target.answer = { status: 400, body: 'busy'.repeat(20_000) };
  expect(await postTo(target.url, { statusOverrides })).toMatchObject({ reason: 'HTTP 400' });
});

test('a user and password in the URL are sent as Basic, unless there is a token', async () => {
  const target = await startTarget();
  const url = target.url.replace('//', '//me:p%40ss%25@');
  await postTo(url);
  await postTo(url, { token: 'ding' });
  expect(target.requests.map(({ headers }) => headers.authorization)).toEqual([
    `Basic ${btoa('me:p@ss%')}`,
    'Bearer ding',
  ]);
});

test('a connection that is dropped fails with its code alone', async () => {
  const server = await startStalledServer();
  const outcome = postTo(`http://${server.host}/private`);
  (await server.connected).resetAndDestroy();
  expect(await outcome).toEqual({ result: 'failed', reason: expect.stringMatching(/^[A-Z_]+$/) });
});

test.each(['http', 'https'])('a stop ends a call by %s that gets no answer', async (scheme) => {
  const server = await startStalledServer();
  const stopping = new AbortController();
  const outcome = postTo(`${scheme}://${server.host}`, {}, stopping.signal);
  await server.connected;
  stopping.abort();
  expect(await outcome).toEqual({ result: 'failed', reason: 'no answer in time' });
  await server.closed;
});

test('an answer whose body never ends is accepted, and its connection closed', async () => {
  const server = await startStalledServer('HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n');
  expect(await postTo(`http://${server.host}`)).toEqual({ result: 'accepted' });
  await server.closed;
});
