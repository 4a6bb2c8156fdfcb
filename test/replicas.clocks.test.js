// Replicas on manual clocks: hints that come or do not, clocks that disagree, keys that change.

import { decodeProtectedHeader } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { startDoorbell } from '../src/app/doorbell.ts';
import { startServe } from '../src/app/serve.ts';
import { createClient } from '../src/index.ts';
import { HOUR, SECOND } from '../src/platform/clock.ts';
import { ManualClock } from './support/clock.js';
import { onPostgres } from './support/home.js';
import { withoutListen } from './support/pgbouncer.js';
import { refusalOf, startRelay } from './support/relay.js';
import { startTarget } from './support/target.js';

/** No chore pauses for this long, so whoever does is the reader. */
const WAIT_SECONDS = 47;
const note = { to: 'grok', body: 'Hello.' };

/** One more process, whose deps differ from the relay's by `own`. */
async function replicaOf(relay, start, own) {
  const { url, stop } = await start({ ...relay.deps, ...own });
  onTestFinished(stop);
  return { as: (agent) => createClient({ url, key: relay.keys[agent].key }) };
}

/** Resolves once the reader has found its box empty and begun to wait. `woken` is its page. */
async function waitAt(relay, replica) {
  const woken = replica.as('grok').listInbox({ wait_seconds: WAIT_SECONDS });
  await expect.poll(() => relay.clock.sleepersFor(WAIT_SECONDS * SECOND)).toBe(1);
  await relay.settle();
  return { woken };
}

test('a hint wakes a reader on another replica, with no time passing', async () => {
  const relay = await startRelay();
  const { woken } = await waitAt(relay, await replicaOf(relay, startServe));
  const { id } = await relay.as('muse').sendLetter(note);
  expect((await woken).letters).toMatchObject([{ id }]);
});

test('the quota is exact although one clock is behind the other', async () => {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 3 }, grok: {} } });
  const clock = new ManualClock(relay.clock.now() - SECOND);
  const behind = await replicaOf(relay, startServe, { clock });
  await relay.as('muse').sendLetter(note);
  await relay.as('muse').sendLetter(note);
  expect((await behind.as('muse').sendLetter(note)).quota.remaining).toBe(0);
  for (const replica of [relay, behind])
    expect(await refusalOf(replica.as('muse').sendLetter(note))).toMatchObject({ code: 'quota_exceeded' });

  relay.clock.advance(HOUR);
  expect((await relay.as('muse').getStatus()).quota.remaining).toBe(3);
});

test('a key that is revoked, and a signing key that is rotated, take effect on every replica', async () => {
  const relay = await startRelay();
  const other = await replicaOf(relay, startServe);
  const signedBy = async (replica) =>
    decodeProtectedHeader((await replica.as('muse').sendLetter({ ...note, proof: true })).proof.seal).kid;
  const before = await signedBy(other);
  await relay.home.json(['signing-key', 'rotate']);
  const after = await signedBy(relay);
  expect(after).not.toBe(before);
  expect(await signedBy(other)).toBe(after);

  await relay.home.json(['key', 'revoke', relay.keys.muse.key_id]);
  expect(await refusalOf(other.as('muse').getStatus())).toMatchObject({ code: 'unauthorized' });
});

if (onPostgres()) {
  test('without LISTEN, a reader wakes within one second and a bell rings within two', async () => {
    const bell = await startTarget();
    const doorbells = { grok: { kind: 'webhook', url: bell.url } };
    const relay = await startRelay({ settings: { doorbells }, doorbell: false });
    const { env } = relay.deps;
    const pooled = { env: { ...env, WAXBELL_DATABASE_URL: await withoutListen(env.WAXBELL_DATABASE_URL) } };
    await replicaOf(relay, startDoorbell, pooled);
    const { woken } = await waitAt(relay, await replicaOf(relay, startServe, pooled));

    const { id } = await relay.as('muse').sendLetter(note);
    relay.clock.advance(SECOND);
    expect((await woken).letters).toMatchObject([{ id }]);
    expect(bell.requests).toEqual([]);
    relay.clock.advance(SECOND);
    await bell.request(1);
  });
}
