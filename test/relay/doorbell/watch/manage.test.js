import { expect, test } from 'vitest';
import { HOUR } from '../../../../src/platform/clock.ts';
import { checks } from '../../../../src/relay/doorbell/checks.ts';
import { listBells, setBellsPaused } from '../../../../src/relay/doorbell/manage.ts';
import { relayWithBell, relayWithBells } from '../../../support/bells.js';
import { watcherOf } from '../../../support/watch.js';

test('an attached watch is listed, paused and resumed as a bell, and needs no doorbell', async () => {
  const { relay, post, wake } = await relayWithBells({}, { doorbell: false, now: Date.now() });
  const [{ home }, watcher] = [relay, watcherOf(relay)];
  const stayAttached = { wait_seconds: 50, report: { ring: 'none', outcome: 'failed' } };
  await watcher.poll(stayAttached);
  expect(await home.run(['bell', 'list'])).toMatchObject({
    stdout: expect.stringMatching(/\ngrok\/watch +watch +ready/),
    stderr: '',
  });
  expect((await home.run(['bell', 'test', 'grok'])).stderr).toContain('write its agent a letter');

  expect((await home.json(['bell', 'pause', 'grok'])).bells).toMatchObject([
    { id: 'grok/watch', state: 'paused' },
  ]);
  await post();
  const rings = [
    await watcher.rings('accepted', { first: true }),
    await watcherOf(relay, { unconfirmed: true }).rings(),
  ];
  expect([...rings, await wake()]).toEqual([false, false, 'down']);
  await home.json(['bell', 'resume', 'grok/watch']);
  expect([await watcher.rings(), await wake()]).toEqual([true, 'automatic']);
});

test("the owner's pause of an agent holds a watcher that attaches later", async () => {
  const { relay, post } = await relayWithBell();
  await setBellsPaused(relay.owner, 'grok', true);
  await post();
  expect(await watcherOf(relay).rings('accepted', { first: true })).toBe(false);
  expect((await listBells(relay.owner)).bells.map(({ id, state }) => `${id} ${state}`)).toEqual([
    'grok/1 paused',
    'grok/watch paused',
  ]);
});

test('a watch that failed until it was paused rings again when its app is started again', async () => {
  const { relay, post } = await relayWithBells({}, { doorbell: false });
  const broken = watcherOf(relay);
  await post();
  while ((await relay.alerts('bell.paused')).length === 0) {
    await relay.advance(2 * HOUR);
    expect(await broken.rings('failed')).toBe(true);
  }

  const problems = [];
  for await (const problem of checks.find(({ name }) => name === 'bells').withStore(relay.owner))
    problems.push(problem);
  expect(problems).toMatchObject([{ code: 'bell_gave_up', fix: expect.stringContaining('its app again') }]);
  await broken.poll({ last: true });
  expect(await watcherOf(relay).rings('accepted', { first: true })).toBe(true);
});
