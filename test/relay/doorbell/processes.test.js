import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startDoorbell } from '../../../src/app/doorbell.ts';
import { MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { heldAnswer, relayWithBell, relayWithBells, webhookIds } from '../../support/bells.js';
import { tracingModulesTo } from '../../support/modules.js';
import { startTarget } from '../../support/target.js';
import { watchTimeout } from '../../support/timeouts.js';

test('a target that does not answer delays no other bell, not even of the same agent', async () => {
  const answer = heldAnswer();
  const targets = [await startTarget(answer), await startTarget(), await startTarget()];
  const [slow, second, other] = targets.map(({ url }) => ({ kind: 'webhook', url }));
  const { relay, post } = await relayWithBells({ grok: [slow, second], chatgpt: other });
  await post();
  await targets[0].request(1);
  await post({ to: 'chatgpt' });
  await Promise.all([targets[1].request(1), targets[2].request(1)]);
  answer.give(200);
  await relay.settle();
  expect((await relay.rows('rings')).map(({ bell }) => bell).sort()).toEqual([
    'chatgpt/1',
    'grok/1',
    'grok/2',
  ]);
});

test('three doorbells ring once for each letter, retry and reminder', async () => {
  const { relay, target, send, markRead } = await relayWithBell();
  await relay.startDoorbell();
  await relay.startDoorbell();
  for (let letter = 0; letter < 5; letter++) await markRead(await send());
  expect(target.requests).toHaveLength(5);
  target.answers.push(500);
  await send();
  await relay.advance(6 * SECOND);
  await relay.advance(20 * MINUTE);
  expect(target.requests).toHaveLength(8);
});

test('a doorbell that is stopped lets its ring in flight finish, so that it is not repeated', async () => {
  const answer = heldAnswer();
  const { relay, target, post } = await relayWithBell({ answer });
  await post();
  await target.request(1);
  const stopped = relay.stopDoorbell();
  answer.give(200);
  await stopped;
  await relay.startDoorbell();
  await relay.advance(MINUTE);
  expect(target.requests).toHaveLength(1);
});

test('a ring that a stop cuts off is repeated at the next start, and is no failure', async () => {
  const { relay, target, post, listed } = await relayWithBell();
  target.answers.push(heldAnswer());
  await post();
  await target.request(1);
  const endGrace = watchTimeout(3 * SECOND);
  await Promise.all([relay.stopDoorbell(), endGrace()]);
  expect(await listed()).toMatchObject({ failures: 0, last_ring_at: undefined });
  await relay.startDoorbell();
  await relay.settle();
  expect(webhookIds(target)).toEqual(Array(2).fill(webhookIds(target)[0]));
});

test('a ring in which the process is killed is repeated, with its id, once the lease lapses', async () => {
  const { relay, target, post } = await relayWithBell({ doorbell: false, now: Date.now() });
  target.answers.push(heldAnswer());
  await post();
  const doorbell = await relay.home.launch('doorbell');
  await target.request(1);
  doorbell.child.kill('SIGKILL');
  await doorbell.ended;

  await relay.startDoorbell();
  await relay.settle();
  expect(target.requests).toHaveLength(1);
  await relay.advance(10 * MINUTE);
  expect(webhookIds(target)).toEqual(Array(2).fill(webhookIds(target)[0]));
});

test('the doorbell process rings without keys/, loads nothing of seal/, and stops cleanly', async () => {
  const { relay, target, post } = await relayWithBell({ doorbell: false, now: Date.now() });
  const { home } = relay;
  await post();
  await relay.stop();
  renameSync(home.keys, join(home.root, 'elsewhere'));

  const trace = join(home.root, 'modules');
  const doorbell = await home.launch('doorbell', { env: { NODE_OPTIONS: tracingModulesTo(trace) } });
  await target.request(1);
  doorbell.child.kill('SIGTERM');
  expect(await doorbell.ended).toMatchObject({ code: 0, stdout: '{"bells":1}\n' });
  const modules = readFileSync(trace, 'utf8').split('\n');
  expect(modules).toContainEqual(expect.stringContaining('/dist/relay/doorbell/ringing/ringer.js'));
  expect(modules.filter((url) => url.includes('/dist/seal/'))).toEqual([]);
});

test("serve needs none of the bells' variables, and the doorbell none of the alerts'", async () => {
  const [bell, owner] = [await startTarget(), await startTarget()];
  const { relay, post } = await relayWithBells({}, { doorbell: false });
  const { env } = relay.deps;
  await relay.stopServe();
  relay.home.configure(`
doorbells:
  grok: { kind: webhook, url: \${BELL_URL}, token: \${BELL_TOKEN} }
alerts: { kind: webhook, url: \${ALERT_URL} }
`);

  relay.deps.env = { ...env, ALERT_URL: owner.url };
  await relay.startServe();
  await expect(startDoorbell(relay.deps)).rejects.toThrow(/waxbell\.yaml:3.*BELL_URL/);
  relay.deps.env = { ...env, BELL_URL: bell.url, BELL_TOKEN: 'ding' };
  await relay.startDoorbell();

  bell.answers.push(410);
  await post();
  expect((await bell.request(1)).headers.authorization).toBe('Bearer ding');
  await expect.poll(() => owner.bodies().map(({ type }) => type)).toContain('bell.paused');
});
