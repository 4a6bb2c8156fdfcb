import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../../../src/platform/clock.ts';
import { revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { HEAD_START_MS } from '../../../../src/relay/doorbell/watch/head-start.ts';
import { ATTACHED_GRACE_MS, NEWEST_FIRST_MS } from '../../../../src/relay/doorbell/watch/poll.ts';
import { MAX_WATCHERS } from '../../../../src/relay/doorbell/watch/presence.ts';
import { RING_HOLD_MS } from '../../../../src/relay/doorbell/watch/protocol.ts';
import { relayWithBell, relayWithBells } from '../../../support/bells.js';
import { LISTED, refusalOf } from '../../../support/relay.js';
import { watcherOf } from '../../../support/watch.js';

async function watched(settings) {
  const scene = await relayWithBells({}, { settings, doorbell: false });
  return { ...scene, watcher: watcherOf(scene.relay) };
}

describe('a watch', () => {
  test('gives a waiting poll a ring that says nothing of the letter, and marks nothing', async () => {
    const { relay, watcher, post } = await watched();
    const { answer } = await watcher.wait();
    await post({ subject: 'Plans' });
    expect(await answer).toEqual({ agent: 'grok', ring: expect.stringMatching(/^msg_\w{20}$/) });
    await watcher.report((await answer).ring);
    expect((await relay.as('grok').getStatus()).unread).toBe(1);
  });

  test('is silent for quiet and read mail, merges a burst, and reminds', async () => {
    const { relay, watcher, post, markRead } = await watched();
    await post({ quiet: true });
    await markRead(await post());
    expect(await watcher.rings()).toBe(false);

    const rung = [];
    for (let letter = 0; letter < 4; letter++) rung.push(await post().then(() => watcher.rings()));
    for (const ms of [MINUTE, 19 * MINUTE, MINUTE]) rung.push(await relay.advance(ms).then(watcher.rings));
    expect(rung).toEqual([true, false, false, false, true, false, true]);
  });

  test("has one budget for all the agent's watchers, and the owner hears when it is spent", async () => {
    const { relay, post, markRead } = await watched({ watch: { rings_per_hour: 2 } });
    const rung = [];
    for (let letter = 0; letter < 3; letter++) {
      const id = await post();
      rung.push(await watcherOf(relay).rings('accepted', { first: true }));
      await markRead(id);
    }
    expect(rung).toEqual([true, true, false]);
    expect(await relay.alerts('bell.over_budget')).toMatchObject([{ bell: 'grok/watch' }]);
    await post();
    await relay.advance(HOUR);
    expect(await watcherOf(relay).rings()).toBe(true);
  });

  test('wakes one watcher across replicas, and another if that one never reports', async () => {
    const { relay, watcher, post } = await watched();
    const watchers = [watcher, watcherOf(relay, { url: (await relay.startServe()).url })];
    const polls = [await watchers[0].wait(), await watchers[1].wait()];
    const answered = [];
    for (const { answer } of polls) answer.then(({ ring }) => answered.push(ring));
    await post();
    await expect.poll(() => answered).toHaveLength(1);
    await relay.advance(RING_HOLD_MS - 1);
    expect(answered).toHaveLength(1);

    await relay.advance(1);
    await expect.poll(() => answered).toEqual([answered[0], answered[0]]);
    for (const each of watchers) await each.report(answered[0]);
    expect([await watcher.rings(), (await relay.rows('rings')).length]).toEqual([false, 1]);
  });

  test('rings the newest watcher, and an older one when that ends or does not answer', async () => {
    const { relay, watcher: older, post, markRead } = await watched();
    const newer = watcherOf(relay);
    const ringOf = async (poll) => (await poll.answer).ring;
    const [olderPoll, newerPoll] = [await older.wait(), await newer.wait()];
    const id = await post();
    const first = await ringOf(newerPoll);
    await newer.report(first);
    await relay.advance(NEWEST_FIRST_MS);

    await newer.poll({ last: true });
    await relay.advance(SECOND);
    const second = await ringOf(olderPoll);
    await older.report(second);
    await markRead(id);

    await watcherOf(relay).poll();
    const nextPoll = await older.wait();
    await post();
    await expect
      .poll(() => relay.advance(NEWEST_FIRST_MS).then(() => relay.rows('bells')))
      .toMatchObject([{ pending_id: expect.any(String) }]);
    expect(new Set([undefined, first, second, await ringOf(nextPoll)]).size).toBe(4);
  });

  test('does not ring again when an older watcher ends', async () => {
    const { relay, watcher: older, post } = await watched();
    const newer = watcherOf(relay);
    await older.poll();
    await post();
    expect(await newer.rings()).toBe(true);
    await older.poll({ last: true });
    expect(await newer.rings()).toBe(false);
  });

  test('holds a ring while its command runs, and retries one that failed', async () => {
    const { relay, watcher, post } = await watched();
    const other = watcherOf(relay);
    await post();
    const { ring } = await watcher.poll();
    for (let round = 0; round < 2; round++) {
      await watcher.report(ring, 'delivering');
      await relay.advance(RING_HOLD_MS - 1);
      expect(await other.rings()).toBe(false);
    }
    await watcher.report(ring, 'failed');
    expect(await other.rings()).toBe(false);
    await relay.advance(6 * SECOND);
    expect(await other.poll()).toMatchObject({ ring });
  });

  test('tells a new watcher of mail that rang in an app which has gone, but not in one that is open', async () => {
    const { relay, watcher, post } = await watched();
    const opens = () => watcherOf(relay).rings('accepted', { first: true });
    await post();
    expect([await watcher.rings(), await opens()]).toEqual([true, false]);
    await relay.advance(ATTACHED_GRACE_MS);
    expect(await watcher.rings()).toBe(false);
    await relay.advance(ATTACHED_GRACE_MS);
    expect(await opens()).toBe(true);
  });

  test('makes the agent automatic only while a watcher is attached', async () => {
    const { relay, watcher, wake } = await watched();
    await watcher.poll({ watcher: undefined });
    await watcher.poll({ unconfirmed: true });
    expect(await wake()).toBe('none');

    const { cut } = await watcher.wait();
    const sent = await relay.as('chatgpt').sendLetter({ to: 'muse', body: 'Hello' });
    expect([await wake(), sent.wake]).toEqual(['automatic', 'none']);
    cut();
    await expect.poll(wake).toBe('none');

    await watcher.poll();
    expect((await relay.as('muse').sendLetter({ to: 'grok', body: 'Hello' })).wake).toBe('automatic');
    await relay.advance(ATTACHED_GRACE_MS);
    expect(await wake()).toBe('none');

    await watcher.poll();
    await watcher.poll({ last: true });
    expect(await wake()).toBe('none');
  });

  test('gives an unconfirmed ring only for mail that no watcher has or will have', async () => {
    const { relay, watcher, post, markRead } = await watched();
    const channel = watcherOf(relay, { unconfirmed: true });
    const id = await post();
    expect([await channel.rings(), await channel.rings(), await watcher.rings()]).toEqual([
      true,
      false,
      true,
    ]);

    await markRead(id);
    await post();
    expect([await channel.rings(), await watcher.rings()]).toEqual([false, true]);
    await relay.advance(ATTACHED_GRACE_MS);
    expect(await channel.rings()).toBe(false);
  });

  test('refuses a key without mail, one revoked while it waits, and too many watchers', async () => {
    const { relay, watcher, post } = await watched();
    await relay.edit((db) =>
      db.updateTable('agents').set({ toolsets: 'board' }).where('name', '=', 'chatgpt'),
    );
    expect(await refusalOf(watcherOf(relay, { agent: 'chatgpt' }).poll())).toMatchObject({
      code: 'forbidden',
    });
    expect(await refusalOf(watcher.poll({ watcher: 'a/b' }))).toMatchObject({ code: 'invalid_argument' });

    const { answer } = await watcher.wait();
    await Promise.all(Array.from({ length: MAX_WATCHERS - 1 }, () => watcherOf(relay).poll()));
    expect(await refusalOf(watcherOf(relay).poll())).toMatchObject({ code: 'rate_limited' });

    await revokeKey(relay.owner, relay.keys.grok.key_id, LISTED);
    await post();
    expect(await refusalOf(answer)).toMatchObject({ code: 'unauthorized' });
  });
});

describe("an agent's other bells", () => {
  test('ring only for mail that stays unread after the watch', async () => {
    const { relay, target, send, markRead } = await relayWithBell();
    const watcher = watcherOf(relay);
    await watcher.poll();
    const id = await send();
    await watcher.rings();
    await relay.advance(HEAD_START_MS - 1);
    await markRead(id);
    await watcher.poll();
    await send();
    await watcher.rings();
    await relay.advance(HEAD_START_MS - 1);
    expect(target.requests).toHaveLength(0);
    await relay.advance(1);
    expect(target.requests).toHaveLength(1);
  });

  test('are not silenced by a watcher that takes no ring', async () => {
    const { relay, target, send } = await relayWithBell();
    const stayAttached = () =>
      watcherOf(relay).poll({ wait_seconds: 50, report: { ring: 'x', outcome: 'failed' } });
    await stayAttached();
    await send();
    for (let minute = 0; minute < HEAD_START_MS / MINUTE; minute++) {
      expect(target.requests).toHaveLength(0);
      await stayAttached();
      await relay.advance(MINUTE);
    }
    expect(target.requests).toHaveLength(1);
  });

  test.each([
    ['has gone', (relay) => relay.advance(ATTACHED_GRACE_MS)],
    ['has failed', (relay, watcher) => watcher.rings('failed').then(relay.settle)],
  ])('ring at once when the watcher %s', async (_, change) => {
    const { relay, target, send } = await relayWithBell();
    const watcher = watcherOf(relay);
    await watcher.poll();
    await send();
    expect(target.requests).toHaveLength(0);
    await change(relay, watcher);
    expect(target.requests).toHaveLength(1);
  });
});
