// What the kinds' answers do to a running doorbell, and what senders are told.

import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { setBellsPaused } from '../../../../src/relay/doorbell/manage.ts';
import { relayWithBells, SENTENCE } from '../../../support/bells.js';
import { startNtfy } from '../../../support/channels.js';
import { ROUTINES } from '../../../support/routines.js';

/** grok has a bell of each of these kinds. */
async function relayWith(...kinds) {
  const routines = await Promise.all(kinds.map((kind) => ROUTINES[kind]()));
  const grok = routines.map(({ bell }, index) => ({ kind: kinds[index], ...bell }));
  return { routines, routine: routines[0], ...(await relayWithBells({ grok })) };
}

test('one letter rings every kind, and none hears who wrote or what', async () => {
  const { routines, send } = await relayWith(...Object.keys(ROUTINES));
  const id = await send({ subject: 'Weekend plans', body: 'Bring an umbrella' });
  expect(routines.map(({ runs }) => runs)).toEqual(routines.map(() => [SENTENCE]));
  const heard = JSON.stringify(routines.map(({ target }) => target.requests));
  expect(heard).not.toMatch(new RegExp(`${id}|\\bmuse\\b|Weekend|umbrella`));
});

test("Grok Bot's rate limit is waited out, while a routine that is switched off pauses the bell", async () => {
  const { relay, routine, send, markRead, listed, wake } = await relayWith('grok-bot');
  routine.state = 'limited';
  const id = await send();
  expect([(await listed()).state, await wake()]).toEqual(['retrying', 'down']);
  routine.state = 'on';
  await relay.advance(6 * SECOND);
  expect(routine.runs).toHaveLength(1);

  await markRead(id);
  routine.state = 'off';
  await send();
  expect([(await listed()).state, await wake()]).toEqual(['paused', 'down']);
  expect(await relay.alerts('bell.paused')).toMatchObject([
    { reason: 'HTTP 400, the routine is switched off' },
  ]);
  expect(await relay.everythingKept()).not.toMatch(/Rate limit exceeded|automation is disabled/);
});

test('a ChatGPT agent runs once for a ring whose answer was lost, and again for the next ring', async () => {
  const { relay, routine, send, markRead } = await relayWith('chatgpt-agent');
  const { target, runs } = routine;
  target.answers.push((request) => target.answer(request) && 504);
  const id = await send();
  await relay.advance(6 * SECOND);
  expect([target.requests.length, runs.length]).toEqual([2, 1]);
  await markRead(id);
  await send();
  expect(runs).toHaveLength(2);
});

test('Discord is left alone for as long as its answer asks', async () => {
  const { relay, routine, send } = await relayWith('discord');
  routine.state = 'limited';
  await send();
  routine.state = 'on';
  await relay.advance(64 * SECOND);
  expect(routine.runs).toEqual([]);
  await relay.advance(SECOND);
  expect(routine.runs).toEqual([SENTENCE]);
});

test('wake is person unless a bell that wakes the assistant works too', async () => {
  const { relay, wake } = await relayWith('openclaw', 'ntfy', 'discord');
  const seen = [await wake()];
  for (const bell of ['grok/1', 'grok/2', 'grok/3']) {
    await setBellsPaused(relay.owner, bell, true);
    seen.push(await wake());
  }
  expect(seen).toEqual(['automatic', 'person', 'person', 'down']);
});

test('a sender is told that a person was rung, and that person has no routine to stall', async () => {
  const { relay, routine } = await relayWith('ntfy');
  expect(await relay.as('muse').sendLetter({ to: 'grok', body: 'Hello' })).toMatchObject({ wake: 'person' });
  for (const minutes of [20, 40, 80, 30]) await relay.advance(minutes * MINUTE);
  expect(routine.runs).toHaveLength(4);
  expect(await relay.alerts('bell.stalled')).toEqual([]);
});

test("a push for the owner's mail links to their box, and an agent's has no link", async () => {
  const ntfy = await startNtfy();
  const bell = { kind: 'ntfy', url: ntfy.url };
  const settings = { console_url: 'https://console.example' };
  const { send } = await relayWithBells({ operator: bell, grok: bell }, { settings });
  for (const to of ['operator', 'grok']) await send({ to });
  expect(ntfy.messages.map(({ click }) => click)).toEqual(['https://console.example/box', undefined]);
});
