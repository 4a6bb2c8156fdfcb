import { expect, test } from 'vitest';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { setBellsPaused } from '../../../../src/relay/doorbell/manage.ts';
import { heldAnswer, MORNING, relayWithBell, webhookIds } from '../../../support/bells.js';

const QUICK = [5 * SECOND, 30 * SECOND, 2 * MINUTE, 10 * MINUTE, 30 * MINUTE];
const retryAfter = (seconds) => ({ status: 429, headers: { 'retry-after': String(seconds) } });

test('a failing ring keeps its id through the backoff and a day of hourly tries, and then pauses', async () => {
  const { relay, target, send, listed, wake } = await relayWithBell({ answer: 503 });
  await send();
  for (const [index, pause] of [...QUICK, ...Array(24).fill(HOUR)].entries()) {
    const { next_ring_at, ...bell } = await listed();
    expect(bell).toMatchObject({ state: 'retrying', failures: index + 1, last_error: 'HTTP 503' });
    expect(await relay.alerts('bell.failing')).toHaveLength(index < 4 ? 0 : 1);
    const wait = Date.parse(next_ring_at) - relay.clock.now();
    expect(wait).toBeGreaterThanOrEqual(pause);
    expect(wait).toBeLessThanOrEqual(pause * 1.1);
    relay.clock.advance(wait - 1);
    await relay.advance(1);
    expect(Number(target.requests.at(-1).headers['webhook-timestamp'])).toBe(
      Math.floor(relay.clock.now() / SECOND),
    );
  }
  await relay.advance(DAY);
  expect(webhookIds(target)).toEqual(Array(30).fill(webhookIds(target)[0]));
  expect(await relay.alerts('bell.paused')).toMatchObject([{ bell: 'grok/1', reason: 'HTTP 503' }]);
  expect(await wake()).toBe('down');
});

test('Retry-After is honoured across a restart, and for newer mail too', async () => {
  const { relay, target, send, markRead } = await relayWithBell();
  target.answers.push(retryAfter(600));
  await markRead(await send());
  await relay.restart();
  await send();
  await relay.advance(10 * MINUTE - 1);
  expect(target.requests).toHaveLength(1);
  await relay.advance(1);
  expect(target.requests).toHaveLength(2);
});

test('a target that keeps asking for long pauses is reported at once, and paused after a day of them', async () => {
  const { relay, target, send, listed } = await relayWithBell({ answer: retryAfter(13 * 3600) });
  await send();
  expect(await relay.alerts('bell.failing')).toMatchObject([{ reason: 'HTTP 429' }]);
  await relay.advance(13 * HOUR);
  expect((await listed()).state).toBe('retrying');
  await relay.advance(13 * HOUR);
  expect((await listed()).state).toBe('paused');
  expect(target.requests).toHaveLength(3);
});

test('days in which no doorbell ran do not count against a bell', async () => {
  const { relay, send, listed } = await relayWithBell({ answer: 500 });
  await send();
  await relay.stopDoorbell();
  await relay.advance(3 * DAY);
  await relay.startDoorbell();
  await relay.settle();
  expect(await listed()).toMatchObject({ state: 'retrying', failures: 2 });
});

test('mail that comes during the retries gets a ring of its own, since a target may drop a repeated id', async () => {
  const { relay, target, send } = await relayWithBell();
  target.answers.push(500);
  await send();
  await send();
  await relay.advance(6 * SECOND);
  await relay.advance(MINUTE);
  const [first, retry, next] = webhookIds(target);
  expect(target.requests).toHaveLength(3);
  expect(retry).toBe(first);
  expect(next).not.toBe(first);
});

test('a retry lapses when its mail is read, and the next letter rings at once', async () => {
  const { relay, target, send, markRead, listed } = await relayWithBell();
  target.answers.push(500);
  await markRead(await send());
  await relay.advance(HOUR);
  expect(await listed()).toMatchObject({ state: 'failing', next_ring_at: undefined });
  await send();
  expect(target.requests).toHaveLength(2);
  expect(new Set(webhookIds(target)).size).toBe(2);
});

test.each([401, 410])('HTTP %i pauses the bell and tells the owner, until it is resumed', async (status) => {
  const { relay, target, send, listed, wake } = await relayWithBell();
  target.answers.push(status);
  await send();
  await relay.restart();
  await send();
  await relay.advance(DAY);
  expect(target.requests).toHaveLength(1);
  expect(await wake()).toBe('down');
  expect(await relay.alerts('bell.paused')).toMatchObject([
    { agent: 'grok', reason: `HTTP ${status}`, text: expect.stringContaining('waxbell bell resume grok') },
  ]);

  await setBellsPaused(relay.owner, 'grok', false);
  await target.request(2);
  await relay.settle();
  expect(await listed()).toMatchObject({ state: 'ready', failures: 0, last_error: undefined });
  expect(await wake()).toBe('automatic');
});

test('resuming cuts a backoff short, and does not ring a bell that is well', async () => {
  const { relay, target, send, listed } = await relayWithBell();
  target.answers.push(retryAfter(3600));
  await send();
  for (let time = 0; time < 2; time++) {
    await setBellsPaused(relay.owner, 'grok', false);
    await relay.settle();
    expect(target.requests).toHaveLength(2);
  }
  expect((await listed()).next_ring_at).toBe(iso(MORNING + 20 * MINUTE));
});

test.each([200, 500])(
  'a pause by the owner outlasts the ring in flight, which gets %i, and is no alert',
  async (status) => {
    const answer = heldAnswer();
    const { relay, target, post, listed } = await relayWithBell({ answer });
    await post();
    await target.request(1);
    await setBellsPaused(relay.owner, 'grok', true);
    answer.give(status);
    await relay.advance(DAY);
    expect(target.requests).toHaveLength(1);
    expect((await listed()).state).toBe('paused');
    expect((await relay.rows('alerts')).filter(({ type }) => type.startsWith('bell.'))).toEqual([]);
  },
);
