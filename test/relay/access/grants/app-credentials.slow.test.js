// What an app has changed since the backup holds through a restore in the same home.

import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { DAY, HOUR, iso, MINUTE } from '../../../../src/platform/clock.ts';
import { authenticateBearer } from '../../../../src/relay/access/credentials/authenticate.ts';
import { listKeys, revokeKey } from '../../../../src/relay/access/credentials/keys.ts';
import { subscribe, unsubscribe } from '../../../../src/relay/doorbell/subscriptions/subscribe.ts';
import { backupOf, loseDatabase, restoreInto } from '../../../support/backups.js';
import { App, holderOf } from '../../../support/oauth.js';
import { LISTED, startRelay } from '../../../support/relay.js';
import { newWebhookSecret, startTarget } from '../../../support/target.js';

async function restoreInPlace(relay, file) {
  await loseDatabase(relay);
  const restored = await restoreInto(relay, file);
  await relay.startServe();
  return restored;
}

/** The app refreshes twice after the backup. */
async function refreshedSinceBackup() {
  const relay = await startRelay();
  const app = await App.register(relay);
  const [old, idle] = [await app.signIn('chatgpt'), await app.signIn('grok')];
  const file = await backupOf(relay);
  relay.clock.advance(HOUR);
  const latest = await app.refresh((await app.refresh(old.refresh_token)).refresh_token);
  return { relay, app, file, old, idle, latest };
}

test('an app that has refreshed stays signed in, and so does one that has not', async () => {
  const { relay, app, file, idle, latest } = await refreshedSinceBackup();
  expect((await restoreInPlace(relay, file)).findings).toEqual([]);
  expect(await holderOf(relay, (await app.refresh(latest.refresh_token)).access_token)).toBe('chatgpt');
  expect(await holderOf(relay, (await app.refresh(idle.refresh_token)).access_token)).toBe('grok');
});

test("the backup's refresh token stays spent", async () => {
  const { relay, app, file, old } = await refreshedSinceBackup();
  await restoreInPlace(relay, file);
  expect((await app.refresh(old.refresh_token)).error).toBe('invalid_grant');
  expect(await relay.alerts('grant.ended')).toMatchObject([{ agent: 'chatgpt' }]);
});

test('the latest refresh token of a grant that was then revoked does not return', async () => {
  const { relay, app, file, latest } = await refreshedSinceBackup();
  const grant = (await listKeys(relay.owner)).find(
    ({ type, agent }) => type === 'grant' && agent === 'chatgpt',
  );
  await revokeKey(relay.owner, grant.id, LISTED);
  await restoreInPlace(relay, file);
  expect((await app.refresh(latest.refresh_token)).error).toBe('invalid_grant');
});

test('a file that is older than the backup brings back no token', async () => {
  const { relay, app, latest } = await refreshedSinceBackup();
  const stale = relay.home.read('data/app-credentials.json');
  const newer = await app.refresh(latest.refresh_token);
  relay.clock.advance(HOUR);
  const file = await backupOf(relay);
  relay.home.write('data/app-credentials.json', stale);
  await restoreInPlace(relay, file);
  expect((await app.refresh(newer.refresh_token)).status).toBe(200);
});

test('a damaged file does not stop the restore', async () => {
  const { relay, app, file, idle } = await refreshedSinceBackup();
  relay.home.write('data/app-credentials.json', '');
  await restoreInPlace(relay, file);
  expect((await app.refresh(idle.refresh_token)).status).toBe(200);
});

async function subscriber(options) {
  const relay = await startRelay({ settings: { outbound: { allow_private: ['127.0.0.1'] } }, ...options });
  const target = await startTarget(({ body }) => ({ status: 200, body }));
  const secret = newWebhookSecret();
  const caller = await authenticateBearer(relay.owner, relay.keys.grok.key);
  return {
    relay,
    target,
    add: (path) => subscribe(relay.owner, caller, { url: `${target.url}/${path}`, secret }),
    end: (path) => unsubscribe(relay.owner, caller, `${target.url}/${path}`),
  };
}

test('subscriptions stay ended, renewed and made, but not one that the owner revoked', async () => {
  const { relay, add, end } = await subscriber();
  const ended = await add('ended');
  await add('renewed');
  const file = await backupOf(relay);
  relay.clock.advance(DAY);
  const [renewed, made, revoked] = [await add('renewed'), await add('made'), await add('revoked')];
  await end('ended');
  relay.clock.advance(MINUTE);
  await revokeKey(relay.owner, revoked.id, LISTED);

  const { credentials, kept_revoked } = await restoreInPlace(relay, file);
  expect(kept_revoked).toEqual([ended.id, revoked.id].sort());
  const working = credentials.filter(({ type }) => type === 'subscription');
  expect(Object.fromEntries(working.map(({ id, expires_at }) => [id, expires_at]))).toEqual({
    [renewed.id]: iso(renewed.expires_at),
    [made.id]: iso(made.expires_at),
  });
});

test('a subscription-key of the right form and the wrong value is alerted on, and a restore replaces it', async () => {
  const { relay, target, add } = await subscriber({ doorbell: true });
  const send = () =>
    relay
      .as('muse')
      .sendLetter({ to: 'grok', body: 'Hello.' })
      .then(() => relay.settle());
  await add('events');
  const file = await backupOf(relay);
  relay.home.write('keys/subscription-key', `${randomBytes(32).toString('base64url')}\n`);
  await send();
  expect(JSON.stringify(await relay.alerts('bell.paused'))).toContain('keys/subscription-key');

  await restoreInPlace(relay, file);
  await relay.startDoorbell();
  await send();
  expect(target.bodies().filter(({ eventId }) => eventId)).toHaveLength(1);
});
