import { expect, test } from 'vitest';
import { SECOND } from '../../../../src/platform/clock.ts';
import { raiseAlertInOwnTransaction } from '../../../../src/relay/alerts/raise.ts';
import { alertSaying } from '../../../support/alerts.js';
import { startNtfy } from '../../../support/channels.js';
import { signedIn } from '../../../support/console.js';
import { startRelay } from '../../../support/relay.js';
import { startTarget } from '../../../support/target.js';

const from = '/access/alerts';

test('a channel is added, tested, and told before it is removed', async () => {
  const [relay, ntfy] = [await startRelay({ agents: {} }), await startNtfy()];
  const owner = await signedIn(relay);
  await owner.post(`${from}/new`, { kind: 'ntfy', url: ntfy.url });
  await relay.advance(SECOND);
  const tested = await owner.post(`${from}/test`, { channel: 'ntfy#1' }, { from });
  expect(tested.each('tr').at(-1)).toContain('ntfy#1 Working');

  const form = await owner.get(tested.link('Edit'));
  expect(tested.html + form.html).not.toContain(ntfy.url);
  const removed = await owner.post(`${from}/remove`, form.hiddenFields);
  expect(ntfy.messages.at(-1).text).toContain('ntfy#1 is being removed');
  expect(removed.text).toContain('No alert can reach you');
});

test('an alert that will be retried says so, and a failed test does not', async () => {
  const { url } = await startTarget(500);
  const relay = await startRelay({ settings: { alerts: { kind: 'slack', url } }, agents: {} });
  const owner = await signedIn(relay);
  await raiseAlertInOwnTransaction(relay.owner, alertSaying('One'));
  await relay.advance(SECOND);
  const page = await owner.post(`${from}/test`, {}, { from });
  expect(page.each('tr').at(-1)).toContain('Failing HTTP 500');
  expect(page.text).toContain('Test alert Failed on slack#1: HTTP 500');
  expect(page.text).toContain('Example Will be retried on slack#1: HTTP 500');
});

test("a pushed time is in the relay's zone and the owner's language, unless it is part of a command", async () => {
  const ntfy = await startNtfy();
  const settings = {
    language: 'th',
    audit: { timezone: 'Asia/Bangkok' },
    alerts: { kind: 'ntfy', url: ntfy.url },
  };
  const relay = await startRelay({ settings, agents: {} });
  const text = '2031-03-03T20:00:00.000Z: waxbell log --since 2031-03-03T20:00:00.000Z';
  await raiseAlertInOwnTransaction(relay.owner, alertSaying(text));
  await relay.settle();
  expect(ntfy.messages.at(-1).text).toMatch(
    /^4 มี\.ค\. 2574 03:00 GMT\+7: waxbell log --since 2031-03-03T20:00:00\.000Z/,
  );
});
