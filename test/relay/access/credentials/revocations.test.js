// What is revoked stays revoked: through a restore, an old copy of the database, an upgrade, and on every replica.

import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../../../src/platform/clock.ts';
import { listAgents, setAgentDisabled, updateAgent } from '../../../../src/relay/access/agents.ts';
import { authenticateBearer } from '../../../../src/relay/access/credentials/authenticate.ts';
import { signOutOfConsole } from '../../../../src/relay/access/credentials/console-sign-ins.ts';
import { addKey, listKeys, revokeKey, rotateKey } from '../../../../src/relay/access/credentials/keys.ts';
import { readRevocations, recordRevocations } from '../../../../src/relay/access/credentials/revocations.ts';
import { subscribe } from '../../../../src/relay/doorbell/subscriptions/subscribe.ts';
import { addWatchUrl } from '../../../../src/relay/doorbell/watch-url.ts';
import { backupOf, loseDatabase, relayToRestoreInto, restoreInto } from '../../../support/backups.js';
import { linkTo, signedIn, Visitor } from '../../../support/console.js';
import { onPostgres } from '../../../support/home.js';
import { findingsIn } from '../../../support/intruder.js';
import { App, holderOf, pairingCode } from '../../../support/oauth.js';
import { LISTED, refusalOf, startRelay, TestRelay } from '../../../support/relay.js';
import { newWebhookSecret, startTarget } from '../../../support/target.js';
import { asRelayUser, giveToRelayUser } from '../../../support/users.js';

const watchStatus = async (relay, { value }) => (await fetch(`${relay.url}/watch/${value}`)).status;
const stateOf = async (relay, id) => (await listKeys(relay.owner)).find((each) => each.id === id).state;
const lists = ({ home }) => [home.data, home.config].map((folder) => join(folder, 'revoked.txt'));

async function restoreInPlace(relay, file) {
  const restored = await restoreInto(relay, file);
  await relay.startServe();
  return restored;
}

/** A credential of each kind. `revoke` ends each by its own id, and `working` names those that are taken. */
async function relayWithCredentials() {
  const relay = await startRelay({ settings: { outbound: { allow_private: ['127.0.0.1'] } } });
  const app = await App.register(relay);
  const [granted, surrendered] = [await app.signIn('chatgpt'), await app.signIn('grok')];
  const grant = (await listKeys(relay.owner)).find(
    ({ type, agent }) => type === 'grant' && agent === 'chatgpt',
  );
  const watch = await addWatchUrl(relay.owner, 'grok');
  const { url } = await startTarget(({ body }) => ({ status: 200, body }));
  const callback = { url, secret: newWebhookSecret() };
  const subscribeGrok = async () =>
    subscribe(relay.owner, await authenticateBearer(relay.owner, relay.keys.grok.key), callback);
  const subscription = await subscribeGrok();
  const visitor = await signedIn(relay);
  const ids = [relay.keys.muse.key_id, grant.id, watch.id, subscription.id];
  relay.clock.advance(1);

  async function revoke() {
    for (const id of ids) await revokeKey(relay.owner, id, LISTED);
    await app.post('/revoke', { token: surrendered.access_token });
    await signOutOfConsole(relay.owner);
  }
  async function working() {
    const taken = {
      key: (await holderOf(relay, 'muse')) === 'muse',
      grant: (await holderOf(relay, granted.access_token)) === 'chatgpt',
      refresh: (await app.refresh(granted.refresh_token)).status === 200,
      access: (await holderOf(relay, surrendered.access_token)) === 'grok',
      watch: (await watchStatus(relay, watch)) === 200,
      subscription: (await stateOf(relay, subscription.id)) === 'active',
      console: (await visitor.get('/access')).status === 200,
    };
    return Object.keys(taken).filter((kind) => taken[kind]);
  }
  return { relay, ids, revoke, working, subscribeGrok };
}

describe('after a restore in the same home', () => {
  test('all that was not revoked works, but no console sign-in', async () => {
    const { relay, working } = await relayWithCredentials();
    const file = await backupOf(relay);
    await loseDatabase(relay);
    expect(await restoreInPlace(relay, file)).toMatchObject({
      kept_revoked: [],
      restricted: [],
      findings: [],
    });
    expect(await working()).toEqual(['key', 'grant', 'refresh', 'access', 'watch', 'subscription']);
  });

  test.each(['the database', 'all of data/'])(
    'nothing works that was revoked, though %s was lost',
    async (lost) => {
      const { relay, ids, revoke, working } = await relayWithCredentials();
      const file = await backupOf(relay);
      await revoke();
      await loseDatabase(relay);
      if (lost === 'all of data/') rmSync(relay.home.data, { recursive: true });

      const { kept_revoked, credentials, findings } = await restoreInPlace(relay, file);
      expect([kept_revoked, findings]).toEqual([ids.toSorted(), []]);
      expect(credentials.filter(({ id }) => ids.includes(id))).toEqual([]);
      expect(await working()).toEqual([]);
      expect(await holderOf(relay, 'grok')).toBe('grok');
    },
  );

  test('no link, pairing code or authorization code of the backup works', async () => {
    const relay = await startRelay();
    const app = await App.register(relay);
    const [code, pairing] = [await app.code(), await pairingCode(relay)];
    const link = new URL(await linkTo(relay)).pathname;
    const file = await backupOf(relay);
    await loseDatabase(relay);
    await restoreInPlace(relay, file);
    expect((await app.redeem(code)).error).toBe('invalid_grant');
    expect((await app.consent(pairing)).text).toContain('is revoked');
    expect((await new Visitor(relay).get(link)).status).toBe(401);
  });

  test('a key that was rotated away still ends with its grace', async () => {
    const relay = await startRelay();
    const file = await backupOf(relay);
    await rotateKey(relay.owner, relay.keys.muse.key_id, { ...LISTED, graceMs: HOUR });
    await loseDatabase(relay);
    await restoreInPlace(relay, file);
    expect(await holderOf(relay, 'muse')).toBe('muse');
    relay.clock.advance(HOUR);
    expect(await holderOf(relay, 'muse')).toBe('unauthorized');
  });

  test('an agent stays disabled, and lowered rights stay low', async () => {
    const relay = await startRelay({
      agents: { muse: {}, grok: { toolsets: ['mail', 'board'] }, chatgpt: {} },
    });
    const file = await backupOf(relay);
    await setAgentDisabled(relay.owner, 'muse', true, LISTED);
    await updateAgent(relay.owner, 'grok', { sends_per_hour: 2, toolsets: ['mail'] }, LISTED);
    const before = await listAgents(relay.owner);
    await loseDatabase(relay);
    expect(await restoreInPlace(relay, file)).toMatchObject({ restricted: ['grok', 'muse'], findings: [] });
    expect(await listAgents(relay.owner)).toEqual(before);
    expect(await holderOf(relay, 'muse')).toBe('unauthorized');
  });
});

test('rows that are put back by hand open nothing; the relay ends them again, and alerts', async () => {
  const { relay, ids, revoke, working } = await relayWithCredentials();
  await revoke();
  await relay.settle();
  await relay.edit((db) => db.updateTable('credentials').set({ revoked_at: null }));
  expect(await working()).toEqual([]);

  await relay.advance(MINUTE);
  expect(await relay.alerts('access.revived')).toMatchObject([{ ids: expect.arrayContaining(ids) }]);
  const rows = await relay.rows('credentials');
  expect(rows.filter(({ id, revoked_at }) => ids.includes(id) && revoked_at === null)).toEqual([]);
  expect(await findingsIn(relay)).toEqual([]);
});

test('an agent can subscribe anew to a URL whose subscription was revoked', async () => {
  const { relay, revoke, subscribeGrok } = await relayWithCredentials();
  await revoke();
  const { id } = await subscribeGrok();
  await relay.advance(MINUTE);
  expect(await stateOf(relay, id)).toBe('active');
});

test("what an earlier release revoked joins the list at the next start, beside that release's own lines", async () => {
  const { relay, ids, revoke, working } = await relayWithCredentials();
  const file = await backupOf(relay);
  await revoke();
  await relay.stop();
  for (const list of lists(relay)) rmSync(list);
  const forgotten = 'grant_000000000000';
  relay.home.write('data/revoked.txt', `${forgotten}\n${ids[1]}\n`);

  await relay.restart();
  await relay.settle();
  expect(relay.home.read('data/revoked.txt')).toContain(forgotten);
  await loseDatabase(relay);
  await restoreInPlace(relay, file);
  expect(await working()).not.toEqual(
    expect.arrayContaining([expect.stringMatching(/key|grant|refresh|watch/)]),
  );
});

test.runIf(onPostgres())('a replica with a home of its own learns what another revoked', async () => {
  const relay = await startRelay();
  const file = await backupOf(relay);
  const { home } = await relayToRestoreInto(relay, 'keys', 'config');
  home.env.WAXBELL_DATABASE_URL = relay.home.env.WAXBELL_DATABASE_URL;
  const replica = Object.assign(new TestRelay(home, relay.clock), { keys: relay.keys });
  await replica.startServe();
  await revokeKey(relay.owner, relay.keys.muse.key_id, LISTED);
  await relay.advance(MINUTE);
  await replica.stop();
  await loseDatabase(relay);

  await restoreInPlace(replica, file);
  expect(await holderOf(replica, 'muse').finally(() => replica.stop())).toBe('unauthorized');
});

test('a config/ that cannot be written does not keep a revocation from being recorded', async () => {
  const relay = await startRelay();
  const { root, config } = relay.home;
  giveToRelayUser(root);
  giveToRelayUser(relay.home.data);
  chmodSync(config, 0o555);
  const ended = { id: relay.keys.muse.key_id, state: 'revoked', at: relay.clock.now() };
  await asRelayUser(async () => recordRevocations(relay.owner, [ended])).finally(() =>
    chmodSync(config, 0o755),
  );
  expect(lists(relay).map(existsSync)).toEqual([true, false]);
  expect(await holderOf(relay, 'muse')).toBe('unauthorized');
});

test("a list that another user has written in config/ is read by the relay's user", async () => {
  const relay = await startRelay();
  const { key_id } = relay.keys.muse;
  for (const folder of ['root', 'data']) giveToRelayUser(relay.home[folder]);
  await revokeKey(relay.owner, key_id, LISTED);
  expect(await asRelayUser(async () => [...readRevocations(relay.home).keys()])).toEqual([key_id]);
});

test('a list that cannot be understood lets nobody in, and is named by line', async () => {
  const relay = await startRelay();
  relay.home.write('data/revoked.txt', 'key_000000000000\r\nkey_00\0\0\n');
  expect(await holderOf(relay, 'grok')).toBe('unavailable');
  expect(relay.logs.join()).toContain('revoked.txt:2');
  relay.home.write('data/revoked.txt', 'key_000000000000\r\n');
  expect(await holderOf(relay, 'grok')).toBe('grok');
});

describe('a watch URL', () => {
  test("ends with its agent's last key, and a new key does not bring it back", async () => {
    const relay = await startRelay();
    const [watch, others] = [await addWatchUrl(relay.owner, 'muse'), await addWatchUrl(relay.owner, 'grok')];
    const second = await addKey(relay.owner, 'muse', LISTED);
    await revokeKey(relay.owner, relay.keys.muse.key_id, LISTED);
    expect(await watchStatus(relay, watch)).toBe(200);

    expect((await revokeKey(relay.owner, second.key_id, LISTED)).watches_ended).toEqual([watch.id]);
    expect((await refusalOf(addWatchUrl(relay.owner, 'muse'))).message).toContain('waxbell key add muse');
    await addKey(relay.owner, 'muse', LISTED);
    expect([await watchStatus(relay, watch), await watchStatus(relay, others)]).toEqual([401, 200]);
  });

  test('outlives a rotation, but not the expiry of the last key', async () => {
    const relay = await startRelay();
    const watch = await addWatchUrl(relay.owner, 'muse');
    const { key_id } = await rotateKey(relay.owner, relay.keys.muse.key_id, { ...LISTED, graceMs: DAY });
    await revokeKey(relay.owner, key_id, LISTED);
    expect(await watchStatus(relay, watch)).toBe(200);
    relay.clock.advance(DAY);
    expect(await watchStatus(relay, watch)).toBe(401);
    await addKey(relay.owner, 'muse', LISTED);
    expect([await watchStatus(relay, watch), await stateOf(relay, watch.id)]).toEqual([401, 'revoked']);
  });
});
