import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createClient } from '../../../../src/index.ts';
import { HOUR, iso, MINUTE } from '../../../../src/platform/clock.ts';
import { updateAgent } from '../../../../src/relay/access/agents.ts';
import { LISTED, refusalOf, startRelay } from '../../../support/relay.js';

const note = { to: 'grok', body: 'Hello.' };
const outcomeOf = (send) =>
  send.then(
    () => 'sent',
    ({ code }) => code,
  );

test('of 60 simultaneous sends, through two servers, exactly 20 are stored', async () => {
  const relay = await startRelay();
  const urls = [relay.url, (await relay.startServe()).url];
  const clients = urls.map((url) => createClient({ url, key: relay.keys.muse.key }));
  const send = (_, i) => outcomeOf(clients[i % 2].sendLetter({ ...note, to: i % 3 ? 'grok' : 'chatgpt' }));
  const outcomes = await Promise.all(Array.from({ length: 60 }, send));
  expect(outcomes.sort()).toEqual([...Array(40).fill('quota_exceeded'), ...Array(20).fill('sent')]);
  expect(await relay.rows('letters')).toHaveLength(20);
});

test('the hour rolls, and a restart forgets nothing', async () => {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 2 }, grok: {} } });
  const muse = relay.as('muse');
  const start = relay.clock.now();
  expect((await muse.getStatus()).quota).toEqual({ limit: 2, remaining: 2 });
  await muse.sendLetter(note);
  relay.clock.advance(50 * MINUTE);
  expect((await muse.sendLetter(note)).quota).toEqual({
    limit: 2,
    remaining: 0,
    resets_at: iso(start + HOUR),
  });

  await relay.restart();
  expect(await refusalOf(muse.sendLetter(note))).toMatchObject({
    code: 'quota_exceeded',
    retry_after_seconds: 600,
  });
  relay.clock.advance(10 * MINUTE - 1);
  expect(await refusalOf(muse.sendLetter(note))).toMatchObject({ retry_after_seconds: 1 });
  relay.clock.advance(1);
  expect((await muse.sendLetter(note)).quota).toEqual({
    limit: 2,
    remaining: 0,
    resets_at: iso(start + 110 * MINUTE),
  });
});

test('a send passes exactly when fewer than the limit went in the hour before it', async () => {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 3 }, grok: {} } });
  const pauses = fc.sample(fc.constantFrom(0, 1, MINUTE, 10 * MINUTE, 30 * MINUTE - 1, 30 * MINUTE), {
    seed: 7,
    numRuns: 80,
  });
  const passed = [];
  for (const pause of pauses) {
    relay.clock.advance(pause);
    const now = relay.clock.now();
    const room = passed.filter((at) => at > now - HOUR).length < 3;
    expect(await outcomeOf(relay.as('muse').sendLetter(note))).toBe(room ? 'sent' : 'quota_exceeded');
    if (room) passed.push(now);
  }
  expect(passed.length).toBeLessThan(pauses.length);
});

test('copies count once; reading, refusals and duplicates count nothing', async () => {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 1 }, grok: {}, chatgpt: {} } });
  const muse = relay.as('muse');
  await refusalOf(muse.sendLetter({ to: 'grok', body: 'It is on 10.4.2.9.' }));
  await refusalOf(muse.sendLetter({ to: 'nobody', body: 'Hello.' }));
  await Promise.all([muse.listInbox(), muse.getStatus(), muse.markRead({ ids: [] })]);

  const last = { ...note, cc: ['chatgpt', 'operator'], idempotency_key: 'last' };
  const { id, quota } = await muse.sendLetter(last);
  expect(quota.remaining).toBe(0);
  expect(await muse.sendLetter(last)).toMatchObject({ id, duplicate: true, quota });
  expect((await muse.readLetter({ id })).body).toBe(note.body);
});

test("each agent has its own quota, and the gate's setting is the default", async () => {
  const relay = await startRelay({ settings: { gate: { sends_per_hour: 1 } } });
  const outcomes = [];
  for (const sender of ['muse', 'muse', 'chatgpt'])
    outcomes.push(await outcomeOf(relay.as(sender).sendLetter(note)));
  expect(outcomes).toEqual(['sent', 'quota_exceeded', 'sent']);
});

test('a quota of 0 is receive-only', async () => {
  const relay = await startRelay({ agents: { muse: {}, grok: { sends_per_hour: 0 } } });
  await relay.as('muse').sendLetter(note);
  expect(await relay.as('grok').getStatus()).toMatchObject({ unread: 1, quota: { limit: 0, remaining: 0 } });
  const refusal = await refusalOf(relay.as('grok').sendLetter({ ...note, to: 'muse' }));
  expect(refusal).toMatchObject({ code: 'quota_exceeded', message: expect.stringContaining('receive') });
});

test('after the limit is lowered, the wait lasts until enough sends have left the hour', async () => {
  const relay = await startRelay();
  for (let i = 0; i < 4; i++) {
    await relay.as('muse').sendLetter(note);
    relay.clock.advance(10 * MINUTE);
  }
  await updateAgent(relay.owner, 'muse', { sends_per_hour: 2 }, LISTED);
  expect(await refusalOf(relay.as('muse').sendLetter(note))).toMatchObject({ retry_after_seconds: 40 * 60 });
  relay.clock.advance(40 * MINUTE);
  expect(await outcomeOf(relay.as('muse').sendLetter(note))).toBe('sent');
});
