import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/platform/clock.ts';
import { configuredAlertChannels } from '../../../src/relay/alerts/channels.ts';
import { deliverPendingAlerts } from '../../../src/relay/alerts/delivery.ts';
import { listAlerts } from '../../../src/relay/alerts/manage.ts';
import { raiseAlert, raiseAlertInOwnTransaction } from '../../../src/relay/alerts/raise.ts';
import { alertSaying } from '../../support/alerts.js';
import { heldAnswer, webhookIds } from '../../support/bells.js';
import { startStalledServer } from '../../support/channels.js';
import { startRelay } from '../../support/relay.js';
import { startTarget } from '../../support/target.js';

const webhooks = (...targets) => ({ alerts: targets.map(({ url }) => ({ kind: 'webhook', url })) });
const texts = (target) => target.bodies().map(({ text }) => text);
const numbered = (count) => Array.from({ length: count }, (_, index) => `alert ${index}`);
const tooMany = (seconds) => ({ status: 429, headers: { 'retry-after': String(seconds) } });

async function relayWith(settings) {
  const relay = await startRelay({ settings, agents: {} });
  await relay.settle();
  const store = (...all) =>
    relay.owner.store.write(async (tx) => {
      for (const text of all) await raiseAlert(tx, relay.clock.now(), alertSaying(text));
    });
  const alert = (...all) => store(...all).then(relay.settle);
  return { relay, store, alert };
}

test('an alert is stored before it is sent, and goes out on the hint alone', async () => {
  const answer = heldAnswer();
  const target = await startTarget(answer);
  const { relay, store } = await relayWith(webhooks(target));
  await store('one');
  await target.request(1);
  expect(await listAlerts(relay.owner, 5)).toMatchObject([{ text: 'one', deliveries: [] }]);
  answer.give(200);
  await relay.settle();
  expect((await listAlerts(relay.owner, 5))[0].deliveries).toEqual([
    { channel: 'webhook#1', delivered: true },
  ]);
});

test('an alert goes with its transaction, and one that is said once is not said again', async () => {
  const target = await startTarget();
  const { relay } = await relayWith(webhooks(target));
  const undone = relay.owner.store.write(async (tx) => {
    await raiseAlert(tx, relay.clock.now(), alertSaying('undone', { type: 'a', once: 'today' }));
    throw new Error('undo');
  });
  await expect(undone).rejects.toThrow('undo');
  await Promise.all(
    ['a', 'a', 'a', 'b'].map((type) =>
      raiseAlertInOwnTransaction(relay.owner, alertSaying(type, { type, once: 'today' })),
    ),
  );
  await relay.settle();
  expect(texts(target).sort()).toEqual(['a', 'b']);
});

test.each([503, 401])(
  'HTTP %i is retried by the backoff, with one id, for as long as it takes',
  async (status) => {
    const target = await startTarget(status);
    const { relay, alert } = await relayWith(webhooks(target));
    await alert('one');
    for (const [index, pause] of [
      5 * SECOND,
      30 * SECOND,
      2 * MINUTE,
      10 * MINUTE,
      30 * MINUTE,
      HOUR,
    ].entries()) {
      relay.clock.advance(pause - 1);
      await relay.settle();
      expect(target.requests).toHaveLength(index + 1);
      relay.clock.advance(pause / 10 + 1);
      await relay.settle();
    }
    target.answer = 200;
    await relay.advance(30 * DAY);
    await relay.advance(DAY);
    expect(webhookIds(target)).toEqual(Array(8).fill(webhookIds(target)[0]));
  },
);

test('a backlog outlasts a restart, and arrives once and in order', async () => {
  const target = await startTarget(500);
  const { relay, alert } = await relayWith(webhooks(target));
  await alert(...numbered(55));
  expect(texts(target)).toEqual(['alert 0']);
  target.answer = 200;
  await relay.restart();
  await relay.settle();
  await relay.restart();
  await relay.settle();
  expect(texts(target)).toEqual(['alert 0', ...numbered(55)]);
});

test('a new alert is tried at once, unless the service has asked for a pause', async () => {
  const target = await startTarget();
  target.answers.push(500, tooMany(90.5));
  const { relay, alert } = await relayWith(webhooks(target));
  for (const text of ['one', 'two', 'three']) await alert(text);
  await relay.advance(90_499);
  expect(texts(target)).toEqual(['one', 'one']);
  await relay.advance(1);
  expect(texts(target).slice(2)).toEqual(['one', 'two', 'three']);
});

test('a service that takes a few alerts at a time is not backed off ever further', async () => {
  const target = await startTarget();
  target.answers.push(200, tooMany(2), 200, tooMany(2), 200, tooMany(2));
  const { relay, alert } = await relayWith(webhooks(target));
  await alert(...numbered(4));
  for (let round = 0; round < 3; round++) await relay.advance(6 * SECOND);
  expect((await listAlerts(relay.owner, 1))[0].deliveries).toMatchObject([{ delivered: true }]);
});

test('an alert that a service dislikes holds back no other, and is still retried', async () => {
  const target = await startTarget(({ body }) => (body.includes('odd') ? 400 : 200));
  const { relay, alert } = await relayWith(webhooks(target));
  await alert('odd', 'plain');
  await relay.advance(6 * SECOND);
  expect(texts(target)).toEqual(['odd', 'plain', 'odd']);
});

test('a channel that hangs and then fails delays no other, and makes none repeat', async () => {
  const answer = heldAnswer();
  const [dead, well] = [await startTarget(answer), await startTarget()];
  const { relay, store } = await relayWith(webhooks(dead, well));
  await store('one');
  await dead.request(1);
  await store('two');
  await well.request(2);
  answer.give(500);
  await relay.settle();
  dead.answer = 200;
  await relay.advance(HOUR);
  expect(texts(dead).slice(-2)).toEqual(['one', 'two']);
  expect(texts(well)).toEqual(['one', 'two']);
});

test('serve stops while a mail server hangs, and the alert stays owed', async () => {
  const stalled = await startStalledServer();
  const { relay, store } = await relayWith({
    alerts: { kind: 'smtp', url: `smtp://${stalled.host}`, to: 'me@example.com' },
  });
  await store('one');
  await stalled.connected;
  await relay.stopServe();
  await stalled.closed;
  expect(await relay.rows('alerts')).toMatchObject([{ text: 'one', settled_at: null }]);
});

test('three serves deliver each alert once, in order', async () => {
  const target = await startTarget();
  const { relay, store } = await relayWith(webhooks(target));
  await relay.startServe();
  await relay.startServe();
  for (const text of numbered(10)) await store(text);
  await relay.advance(MINUTE);
  expect(texts(target)).toEqual(numbered(10));
});

test('an alert that is raised just before another process gives up the lease is not left behind', async () => {
  const target = await startTarget();
  const { relay, store } = await relayWith(webhooks(target));
  await relay.stopServe();
  await store('one');

  const { owner } = relay;
  const late = ['two'];
  // The first write after a delivery has been recorded is the one that gives up the lease.
  async function write(work) {
    if ((await relay.rows('alert_deliveries')).length > 0) await store(...late.splice(0));
    return owner.store.write(work);
  }
  const holder = { ...owner, store: { db: owner.store.db, write } };
  await deliverPendingAlerts(
    holder,
    configuredAlertChannels(owner.settings)[0],
    new AbortController().signal,
  );
  expect(texts(target)).toEqual(['one', 'two']);
});

test('the first channel gets the last week of alerts, and a later one only what follows', async () => {
  const [first, later] = [await startTarget(), await startTarget()];
  const { relay, alert } = await relayWith({});
  await alert('stale');
  await relay.advance(8 * DAY);
  await alert('recent');
  await relay.restart(webhooks(first));
  await relay.settle();
  await relay.restart(webhooks(first, later));
  await alert('new');
  expect(texts(first)).toEqual(['recent', 'new']);
  expect(texts(later)).toEqual(['new']);
});

test('a channel is still owed its alerts when the one before it is deleted', async () => {
  const [first, second] = [await startTarget(), await startTarget(503)];
  const { relay, alert } = await relayWith(webhooks(first, second));
  await alert('one');
  expect([texts(first), texts(second)]).toEqual([['one'], ['one']]);
  second.answer = 200;
  await relay.restart(webhooks(second));
  await relay.settle();
  expect(texts(second)).toEqual(['one', 'one']);
});
