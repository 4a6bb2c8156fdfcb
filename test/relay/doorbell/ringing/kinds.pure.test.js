// Each kind's request, and its reading of the answers, against a stand-in for its service.

import { describe, expect, test } from 'vitest';
import { BELL_KINDS } from '../../../../src/relay/doorbell/ringing/kinds.ts';
import { ringBell } from '../../../../src/relay/doorbell/ringing/ringer.ts';
import { configuredBells } from '../../../../src/relay/doorbell/settings.ts';
import { MORNING, SENTENCE } from '../../../support/bells.js';
import { ManualClock } from '../../../support/clock.js';
import { ROUTINES } from '../../../support/routines.js';
import { randomWord } from '../../../support/secrets.js';
import { openSettings } from '../../../support/settings.js';
import { newWebhookSecret } from '../../../support/target.js';

function ringAs(kind, written) {
  const [bell] = configuredBells(openSettings(JSON.stringify({ doorbells: { grok: { kind, ...written } } })));
  return ringBell({ clock: new ManualClock(MORNING) }, bell, 'msg_1', new AbortController().signal);
}

const BODIES = {
  'grok-bot': JSON.stringify({ type: 'mail.waiting', text: SENTENCE }),
  'grok-automation': JSON.stringify({ type: 'mail.waiting', text: SENTENCE }),
  'claude-routine': JSON.stringify({ text: SENTENCE }),
  'chatgpt-agent': JSON.stringify({ input: SENTENCE }),
  openclaw: JSON.stringify({ text: SENTENCE, mode: 'now' }),
  ntfy: SENTENCE,
  discord: JSON.stringify({ content: SENTENCE, allowed_mentions: { parse: [] } }),
};

test('every kind that calls a service has a stand-in', () => {
  expect(['webhook', ...Object.keys(ROUTINES), 'command']).toEqual(Object.keys(BELL_KINDS));
});

describe.each(Object.keys(ROUTINES))('a %s bell', (kind) => {
  test('wakes its service with the sentence and nothing else', async () => {
    const { bell, runs, target } = await ROUTINES[kind]();
    expect(await ringAs(kind, bell)).toEqual({ result: 'accepted' });
    expect(runs).toEqual([SENTENCE]);
    expect(target.requests[0].body).toBe(BODIES[kind]);
  });

  test("carries the owner's own sentence as it is written", async () => {
    const { bell, runs } = await ROUTINES[kind]();
    const text = 'มีจดหมาย "ใหม่" `{from}`';
    await ringAs(kind, { ...bell, text });
    expect(runs).toEqual([text]);
  });

  test('is retried while its service is down', async () => {
    const routine = Object.assign(await ROUTINES[kind](), { state: 'down' });
    expect(await ringAs(kind, routine.bell)).toMatchObject({ result: 'failed', reason: 'HTTP 503' });
  });

  test('repeats nothing that its service says', async () => {
    const { bell, target } = await ROUTINES[kind]();
    const said = randomWord(24);
    for (const status of [400, 404, 429]) {
      for (const error of [`rate limit exceeded ${said}`, `disabled ${said}`]) {
        target.answer = { status, body: JSON.stringify({ error, retry_after: 1 }) };
        expect((await ringAs(kind, bell)).reason).not.toContain(said);
      }
    }
  });
});

test.each(Object.keys(ROUTINES).filter((kind) => kind !== 'discord'))(
  'a %s bell with the wrong credential is shut out',
  async (kind) => {
    const { bell } = await ROUTINES[kind]();
    const wrong = bell.secret ? { secret: newWebhookSecret() } : { token: randomWord(32) };
    expect(await ringAs(kind, { ...bell, ...wrong })).toEqual({ result: 'permanent', reason: 'HTTP 401' });
  },
);

test.each([
  ['grok-bot', 'limited', { result: 'failed', reason: "HTTP 400, the routine's rate limit is reached" }],
  ['grok-bot', 'confused', { result: 'failed', reason: 'HTTP 400' }],
  ['grok-bot', 'off', { result: 'permanent', reason: 'HTTP 400, the routine is switched off' }],
  ['grok-bot', 'deleted', { result: 'permanent' }],
  ['grok-automation', 'limited', { result: 'failed' }],
  ['grok-automation', 'deleted', { result: 'permanent' }],
  ['claude-routine', 'limited', { result: 'failed', retryAfterMs: 900_000 }],
  ['claude-routine', 'off', { result: 'permanent', reason: expect.stringContaining('paused') }],
  ['claude-routine', 'deleted', { result: 'permanent' }],
  ['chatgpt-agent', 'limited', { result: 'failed' }],
  ['chatgpt-agent', 'deleted', { result: 'permanent' }],
  ['openclaw', 'deleted', { result: 'failed' }],
  ['ntfy', 'limited', { result: 'failed' }],
  ['discord', 'limited', { result: 'failed', retryAfterMs: expect.closeTo(64_570) }],
  ['discord', 'deleted', { result: 'permanent', reason: 'HTTP 404, the webhook has been deleted' }],
])('when %s is %s, the ring ends as %o', async (kind, state, outcome) => {
  const routine = Object.assign(await ROUTINES[kind](), { state });
  expect(await ringAs(kind, routine.bell)).toMatchObject(outcome);
});

test('a 429 from the proxy in front of Discord is paced by its header', async () => {
  const { bell, target } = await ROUTINES.discord();
  target.answer = { status: 429, headers: { 'retry-after': '600' }, body: '<html>' };
  expect(await ringAs('discord', bell)).toMatchObject({ result: 'failed', retryAfterMs: 600_000 });
});
