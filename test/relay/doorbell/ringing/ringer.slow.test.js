import { describe, expect, test } from 'vitest';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { setAgentDisabled, updateAgent } from '../../../../src/relay/access/agents.ts';
import { MORNING, relayWithBell, relayWithBells, webhookIds } from '../../../support/bells.js';
import { LISTED } from '../../../support/relay.js';
import { startTarget } from '../../../support/target.js';

describe('new mail', () => {
  test('rings on the hint alone, while the clock stands still', async () => {
    const { relay, target, post } = await relayWithBell();
    await relay.settle();
    await post();
    expect((await target.request(1)).method).toBe('POST');
    expect(relay.clock.now()).toBe(MORNING);
  });

  test.each([
    [undefined, MINUTE],
    [300, 5 * MINUTE],
  ])('shares one further ring while the last is unread (merge_seconds: %s)', async (merge_seconds, pause) => {
    const { relay, target, send } = await relayWithBell({ bell: { merge_seconds } });
    await send();
    await relay.advance(10 * SECOND);
    await Promise.all([send(), send(), send()]);
    await relay.advance(pause - 10 * SECOND - 1);
    expect(target.requests).toHaveLength(1);
    await relay.advance(1);
    expect(target.requests).toHaveLength(2);
    await relay.advance(2 * pause);
    expect(target.requests).toHaveLength(2);
    expect(new Set(webhookIds(target)).size).toBe(2);
  });

  test('rings as soon as the mail of the last ring is read, and not at all if it is read too', async () => {
    const { relay, target, send, markRead } = await relayWithBell();
    const first = await send();
    const second = await send();
    await markRead(first);
    await target.request(2);
    await markRead(second, await send());
    await relay.advance(DAY);
    expect(target.requests).toHaveLength(2);
  });

  test('rings nobody if it is quiet, and a quiet letter left unread holds back no ring', async () => {
    const { relay, target, send, markRead } = await relayWithBell();
    await send({ quiet: true });
    await relay.advance(DAY);
    expect(target.requests).toHaveLength(0);
    await markRead(await send());
    await markRead(await send());
    await relay.advance(DAY);
    expect(target.requests).toHaveLength(2);
    expect(await relay.alerts('bell.stalled')).toEqual([]);
  });

  test('rings nobody once its thread has had its letters for the day', async () => {
    const settings = { gate: { thread_letters_per_day: 2 } };
    const { target, send, markRead } = await relayWithBell({ settings });
    let last;
    for (let letter = 0; letter < 4; letter++) {
      last = await send({ in_reply_to: last });
      await markRead(last);
    }
    expect(target.requests).toHaveLength(2);
  });

  test('does not ring a disabled agent until it is enabled', async () => {
    const { relay, target, send, listed } = await relayWithBell();
    await send();
    await send();
    await setAgentDisabled(relay.owner, 'grok', true, LISTED);
    await relay.advance(HOUR);
    expect(target.requests).toHaveLength(1);
    expect(await listed()).toMatchObject({ state: 'agent_disabled', next_ring_at: undefined });
    await setAgentDisabled(relay.owner, 'grok', false, LISTED);
    await relay.settle();
    expect(target.requests).toHaveLength(2);
  });

  test('does not ring an agent that lacks the mail tools, until it has them', async () => {
    const { relay, target, post, listed } = await relayWithBell({ doorbell: false });
    const grant = (...toolsets) => updateAgent(relay.owner, 'grok', { toolsets }, LISTED);
    await post();
    await grant('board');
    await relay.startDoorbell();
    await relay.advance(HOUR);
    expect(target.requests).toEqual([]);
    expect(await listed()).toMatchObject({ state: 'no_mail_tools', next_ring_at: undefined });
    await grant('board', 'mail');
    await relay.advance(2 * SECOND);
    expect(target.requests).toHaveLength(1);
  });

  test('rings every bell of every recipient, and no other', async () => {
    const targets = await Promise.all([410, 200, 200, 200].map((answer) => startTarget(answer)));
    const [gone, second, copied, sender] = targets.map(({ url }) => ({ kind: 'webhook', url }));
    const { relay, send } = await relayWithBells({ Grok: [gone, second], chatgpt: copied, muse: sender });
    await send({ cc: ['chatgpt'] });
    expect(targets.map(({ requests }) => requests.length)).toEqual([1, 1, 1, 0]);
    await relay.advance(20 * MINUTE);
    expect(targets.map(({ requests }) => requests.length)).toEqual([1, 2, 2, 0]);
  });

  test("rings the operator's bell, which wakes a person and has no routine to stall", async () => {
    const target = await startTarget();
    const { relay } = await relayWithBells({ operator: { kind: 'webhook', url: target.url } });
    expect(relay.serve.warnings.join()).not.toContain('operator');
    expect(await relay.as('muse').sendLetter({ to: 'operator', body: 'Hello' })).toMatchObject({
      wake: 'person',
    });
    await target.request(1);
    await relay.advance(DAY);
    expect(await relay.alerts('bell.stalled')).toEqual([]);
  });
});

describe('mail that stays unread', () => {
  test('rings again after 20, 40 and 80 minutes, and then the owner is told, once', async () => {
    const { relay, target, send } = await relayWithBell();
    await send();
    for (const [index, minutes] of [20, 40, 80].entries()) {
      await relay.advance(minutes * MINUTE - 1);
      expect(target.requests).toHaveLength(index + 1);
      await relay.advance(1);
      expect(target.requests).toHaveLength(index + 2);
    }
    await relay.advance(20 * MINUTE - 1);
    expect(await relay.alerts('bell.stalled')).toEqual([]);
    await relay.advance(1);
    const stalled = [
      { agent: 'grok', bell: 'grok/1', text: expect.stringContaining('waxbell bell test grok') },
    ];
    expect(await relay.alerts('bell.stalled')).toMatchObject(stalled);

    await relay.restart();
    await relay.advance(2 * DAY);
    expect(await relay.alerts('bell.stalled')).toMatchObject(stalled);
    expect(target.requests).toHaveLength(4);
    expect(new Set(webhookIds(target)).size).toBe(4);
  });

  test('is reported even while newer mail keeps ringing, and so is a later stall', async () => {
    const { relay, send, markRead } = await relayWithBell();
    for (const stalls of [1, 2]) {
      const ids = [];
      for (let letter = 0; letter < 4; letter++) {
        ids.push(await send());
        await relay.advance(50 * MINUTE);
      }
      expect(await relay.alerts('bell.stalled')).toHaveLength(stalls);
      await markRead(...ids);
    }
  });
});

describe('a budget', () => {
  test.each([
    ['rings_per_hour', HOUR],
    ['rings_per_day', DAY],
  ])(
    'of %s makes the next ring wait, across a restart, and the owner is told once',
    async (budget, period) => {
      const { relay, target, send, markRead, listed } = await relayWithBell({ bell: { [budget]: 2 } });
      await markRead(await send());
      await relay.advance(10 * MINUTE);
      await markRead(await send());
      const waiting = await send();
      await relay.restart();
      await relay.settle();
      const until = iso(MORNING + period);
      expect(await listed()).toMatchObject({ state: 'over_budget', next_ring_at: until });
      expect(await relay.alerts('bell.over_budget')).toMatchObject([{ bell: 'grok/1', budget, until }]);

      await relay.advance(period - 10 * MINUTE - 1);
      expect(target.requests).toHaveLength(2);
      await relay.advance(1);
      expect(target.requests).toHaveLength(3);

      // The window rolls: the second ring is still in it.
      await markRead(waiting);
      await send();
      expect(target.requests).toHaveLength(3);
    },
  );

  test('is not spent by rings that fail', async () => {
    const { relay, target, send, listed } = await relayWithBell({ bell: { rings_per_hour: 1 } });
    target.answers.push(500);
    await send();
    await relay.advance(6 * SECOND);
    expect(await listed()).toMatchObject({ failures: 0, last_ring_at: iso(relay.clock.now()) });
    expect(await relay.alerts('bell.over_budget')).toEqual([]);
  });
});
