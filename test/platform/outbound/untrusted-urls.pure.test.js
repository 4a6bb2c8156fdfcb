// Every URL here leads to a loopback server of the test's own.

import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { postToUntrustedUrl, requestUntrustedUrl } from '../../../src/platform/outbound/untrusted-urls.ts';
import { startStalledServer } from '../../support/channels.js';
import { openSettings } from '../../support/settings.js';
import { startTarget } from '../../support/target.js';
import { watchTimeout } from '../../support/timeouts.js';

const allowing = (...entries) => openSettings(`outbound:\n  allow_private: ${JSON.stringify(entries)}\n`);
const get = (url, stopping) => requestUntrustedUrl(allowing('127.0.0.1'), { method: 'GET', url }, stopping);
const postTo = (settings, url) => postToUntrustedUrl(settings, { url, headers: {}, body: 'hello' }, 0);

const CHUNKED = 'HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n';
const REFUSAL = 'the URL is neither public HTTPS nor listed in outbound.allow_private';

describe('a loopback server', () => {
  test.each([
    ['127.0.0.1', '127.0.0.1'],
    ['127.0.0.1', '127.0.0.0/8'],
    ['localhost', 'localhost'],
    ['localhost', '127.0.0.1'],
  ])('is reached as %s when %s is listed', async (host, entry) => {
    const target = await startTarget({ status: 201, headers: { etag: '"1"' }, body: 'สวัสดี' });
    const url = target.url.replace('127.0.0.1', host);
    const request = { method: 'POST', url, headers: { accept: 'text/plain' }, body: 'hello' };
    expect(await requestUntrustedUrl(allowing(entry), request)).toMatchObject({
      status: 201,
      headers: { etag: '"1"' },
      body: 'สวัสดี',
    });
    expect(target.requests).toMatchObject([{ ...request, url: '/hook' }]);
    expect(await postTo(allowing(entry), url)).toEqual({ result: 'accepted' });
  });

  test.each([
    ['127.0.0.1', []],
    ['localhost', []],
    ['127.0.0.1', ['localhost']],
    ['2130706433', ['127.0.0.2']],
    ['[::ffff:127.0.0.1]', ['127.0.0.2']],
    ['me:word@127.0.0.1', ['127.0.0.1']],
    // Only the look-up shows that this name is outside the range.
    ['localhost', ['127.0.0.2/31']],
  ])('is not reached as %s when %j are listed', async (host, entries) => {
    const target = await startTarget();
    const settings = allowing(...entries);
    for (const scheme of ['http', 'https']) {
      const url = target.url.replace('http://127.0.0.1', `${scheme}://${host}`);
      expect(await requestUntrustedUrl(settings, { method: 'GET', url })).toEqual({
        failure: 'not_allowed',
        reason: REFUSAL,
      });
      expect(await postTo(settings, url)).toEqual({ result: 'permanent', reason: REFUSAL });
    }
    expect(target.requests).toEqual([]);
  });

  test('is not reached when there are no settings', async () => {
    expect(await postTo(openSettings(), (await startTarget()).url)).toMatchObject({ result: 'permanent' });
  });
});

test('what is no URL is not allowed', async () => {
  expect(await get('no URL')).toMatchObject({ failure: 'not_allowed' });
});

test('a redirect is handed back and not followed', async () => {
  const elsewhere = await startTarget();
  const target = await startTarget({ status: 307, headers: { location: elsewhere.url } });
  expect(await get(target.url)).toMatchObject({ status: 307 });
  expect(await postTo(allowing('127.0.0.1'), target.url)).toMatchObject({ result: 'failed' });
  expect(elsewhere.requests).toEqual([]);
});

test('an answer of 64 KiB is read whole', async () => {
  const body = 'x'.repeat(65_536);
  expect(await get((await startTarget({ status: 200, body })).url)).toMatchObject({ body });
});

test('one byte more is too large, without waiting for the rest', async () => {
  const server = await startStalledServer(`${CHUNKED}10001\r\n${'x'.repeat(65_537)}\r\n`);
  expect(await get(`http://${server.host}`)).toMatchObject({ failure: 'too_large' });
  await server.closed;
});

test('the time limit covers the body too', async () => {
  const server = await startStalledServer(`${CHUNKED}1\r\nx\r\n`);
  const expire = watchTimeout(5000);
  const response = get(`http://${server.host}`);
  await server.connected;
  // Time for the headers to arrive.
  await sleep(100);
  await expire();
  expect(await response).toEqual({ failure: 'timeout', reason: 'no answer in time' });
  await server.closed;
});

test('a stop ends a call that gets no answer', async () => {
  const server = await startStalledServer();
  const stopping = new AbortController();
  const answer = get(`https://${server.host}`, stopping.signal);
  await server.connected;
  stopping.abort();
  expect(await answer).toMatchObject({ failure: 'timeout' });
});

test('a connection that is dropped fails with its code alone', async () => {
  const server = await startStalledServer();
  const answer = get(`http://${server.host}/private`);
  (await server.connected).resetAndDestroy();
  expect(await answer).toEqual({ failure: 'connection', reason: expect.stringMatching(/^[A-Z_]+$/) });
});

test('a wrong entry is refused at load, with its line', () => {
  expect(() => allowing('localhost', 'http://localhost')).toThrow(/waxbell\.yaml:2.*must be a host name/);
});
