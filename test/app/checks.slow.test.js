// What doctor says of a relay that opens, but does not do its job; and that each problem goes when it is fixed.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/platform/clock.ts';
import { testAlerts } from '../../src/relay/alerts/manage.ts';
import { runAudit } from '../../src/relay/audit/audit.ts';
import { acceptFindings } from '../../src/relay/audit/settle.ts';
import { setBellsPaused } from '../../src/relay/doorbell/manage.ts';
import { subscribe } from '../../src/relay/doorbell/subscriptions/subscribe.ts';
import { MORNING, relayWithBell, relayWithBells } from '../support/bells.js';
import { codesOf, doctorReport } from '../support/doctor.js';
import { freePort } from '../support/ports.js';
import { startRelay, UNLISTED } from '../support/relay.js';
import { newWebhookSecret, startTarget } from '../support/target.js';

const codes = async (relay, check) => codesOf(await doctorReport(relay), check);

describe('bells', () => {
  test('failing, given up, paused by the owner, and well again', async () => {
    const { relay, target, send } = await relayWithBell({ answer: 500 });
    await send();
    const report = await doctorReport(relay);
    expect(codesOf(report, 'bells')).toEqual(['bell_failing']);
    expect(JSON.stringify(report)).not.toContain(target.url);

    target.answer = 410;
    await relay.advance(6 * SECOND);
    expect(await codes(relay, 'bells')).toEqual(['bell_gave_up']);
    target.answer = 200;
    await setBellsPaused(relay.owner, 'grok', false);
    await relay.settle();
    expect(await codes(relay, 'bells')).toEqual([]);
    await setBellsPaused(relay.owner, 'grok', true);
    expect(await codes(relay, 'bells')).toEqual(['bell_paused']);
  });

  test('over budget, then stalled until the mail is read; and a doorbell that stops', async () => {
    const { relay, send, markRead } = await relayWithBell({ bell: { rings_per_hour: 1 } });
    const id = await send();
    expect(await codes(relay, 'bells')).toEqual(['bell_over_budget']);
    await relay.restart({ doorbells: { grok: { kind: 'webhook', url: (await startTarget()).url } } });
    await relay.advance(3 * HOUR);
    expect(await codes(relay, 'bells')).toEqual(['bell_stalled']);
    await markRead(id);
    expect([await codes(relay, 'bells'), await codes(relay, 'doorbell')]).toEqual([[], []]);
    await relay.stopDoorbell();
    expect(await codes(relay, 'doorbell')).toEqual(['doorbell_down']);
  });

  test('a bell for nobody, and a subscription whose key is lost', async () => {
    const callback = await startTarget(({ body }) => ({ status: 200, body: JSON.parse(body).challenge }));
    const bell = { kind: 'webhook', url: callback.url };
    const settings = { outbound: { allow_private: ['127.0.0.1'] } };
    const { relay } = await relayWithBells({ gork: bell, operator: bell }, { settings });
    const caller = { agent: 'chatgpt', keyId: relay.keys.chatgpt.key_id };
    await subscribe(relay.owner, caller, { url: callback.url, secret: newWebhookSecret() });
    expect(await codes(relay, 'bells')).toEqual(['bell_without_agent']);
    rmSync(join(relay.home.keys, 'subscription-key'));
    expect(await codes(relay, 'bells')).toEqual([
      'bell_without_agent',
      'subscription_unreadable',
      'subscription_key_missing',
    ]);
  });
});

test('alerts: untested, failing, delivered, and waiting for a relay that does not run', async () => {
  const channel = await startTarget(500);
  const relay = await startRelay({ agents: {}, settings: { alerts: { kind: 'webhook', url: channel.url } } });
  expect(await codes(relay, 'alerts')).toEqual(['alerts_untested']);
  await testAlerts(relay.owner);
  expect(await codes(relay, 'alerts')).toEqual(['alerts_failing']);
  channel.answer = 200;
  await testAlerts(relay.owner);
  await relay.stopServe();
  await relay.addAgent('claude');
  expect(await codes(relay, 'alerts')).toEqual([]);
  await relay.advance(6 * MINUTE);
  expect(await codes(relay, 'alerts')).toEqual(['alerts_waiting']);
});

describe('the audit', () => {
  const settings = { audit: { timezone: 'UTC' } };

  test('is overdue half an hour after its time, until the relay or the owner runs it', async () => {
    const relay = await startRelay({ settings, now: MORNING });
    await relay.stopServe();
    await relay.advance(3 * HOUR + 29 * MINUTE);
    expect(await codes(relay, 'audit')).toEqual([]);
    await relay.advance(2 * MINUTE);
    expect(await codes(relay, 'audit')).toEqual(['audit_overdue']);
    await runAudit(relay.owner);
    expect(await codes(relay, 'audit')).toEqual([]);

    await relay.advance(DAY);
    expect(await codes(relay, 'audit')).toEqual(['audit_overdue']);
    await relay.startServe();
    await relay.settle();
    expect(await codes(relay, 'audit')).toEqual([]);
  });

  test('findings stand until they are settled, and accepting does not hide a broken chain', async () => {
    const relay = await startRelay({ settings, now: MORNING });
    const details = async () =>
      (await doctorReport(relay)).problems
        .filter(({ check }) => check === 'audit')
        .map(({ detail }) => detail);
    await relay.addAgent('claude', {}, UNLISTED);
    await runAudit(relay.owner);
    expect(await details()).toEqual([expect.stringMatching(/found: unknown_agent\.$/)]);
    await acceptFindings(relay.owner, 'all');
    expect(await details()).toEqual([]);

    await relay.as('muse').sendLetter({ to: 'grok', body: 'Hello' });
    await relay.edit((db) => db.deleteFrom('letters'));
    await acceptFindings(relay.owner, 'all');
    expect(await details()).toEqual([expect.stringMatching(/found: broken_chain\.$/)]);
  });

  test('one that could not finish is no pass, and nor is an allowlist that cannot be read', async () => {
    const relay = await startRelay({ settings, now: MORNING });
    relay.home.write('data/heads.json', Buffer.from([0xff]));
    await expect(runAudit(relay.owner)).rejects.toThrow('not UTF-8');
    expect(await codes(relay, 'audit')).toEqual(['audit_failed']);
    for (const text of ['', 'agents: [']) {
      relay.home.write('config/allowlist.yaml', text);
      expect(await codes(relay, 'allowlist')).toEqual(['allowlist_unreadable']);
    }
  });
});

describe('public_url', () => {
  const PRIVATE = 'public_url_private';

  test('without one, the relay is looked for on its own port', async () => {
    const relay = await startRelay({ agents: {} });
    expect(await codes(relay, 'public_url')).toEqual(['public_url_unset']);
    relay.deps.env.WAXBELL_PORT = String(await freePort());
    await relay.stopServe();
    expect(await codes(relay, 'public_url')).toEqual(['serve_down', 'public_url_unset']);
  });

  test('through a proxy, this relay is told from another, from a login page and from nothing', async () => {
    const [relay, other] = [await startRelay({ agents: {} }), await startRelay({ agents: {} })];
    const forwardTo =
      (to) =>
      async ({ url }) => {
        const answer = await fetch(to.url + url);
        return { status: answer.status, body: await answer.text() };
      };
    const proxy = await startTarget(forwardTo(relay));
    relay.home.configure({ public_url: new URL(proxy.url).origin });
    await relay.restart();
    expect(await codes(relay, 'public_url')).toEqual([PRIVATE]);

    const answers = [
      [forwardTo(other), 'public_url_elsewhere'],
      [{ status: 200, body: '<h1>Log in</h1>' }, 'public_url_elsewhere'],
      [{ status: 302, headers: { location: relay.url } }, 'public_url_elsewhere'],
      [502, 'public_url_unreachable'],
    ];
    for (const [answer, code] of answers) {
      proxy.answer = answer;
      expect(await codes(relay, 'public_url')).toEqual([code, PRIVATE]);
    }
    expect(proxy.requests.filter(({ method, headers }) => method !== 'GET' || headers.authorization)).toEqual(
      [],
    );

    relay.home.configure({ public_url: relay.url });
    expect(await codes(relay, 'public_url')).toEqual(['public_url_stale', PRIVATE]);
  });
});
