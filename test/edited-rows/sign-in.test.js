// Someone who can write only to the database cannot sign in.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR } from '../../src/platform/clock.ts';
import { addKey, revokeKey, rotateKey } from '../../src/relay/access/credentials/keys.ts';
import { runAudit } from '../../src/relay/audit/audit.ts';
import { acceptFindings } from '../../src/relay/audit/settle.ts';
import { addWatchUrl, pollWatchUrl } from '../../src/relay/doorbell/watch-url.ts';
import { findingsIn, intruderOn } from '../support/intruder.js';
import { App, holderOf, pairingCode } from '../support/oauth.js';
import { LISTED, startRelay } from '../support/relay.js';

const looksWith = ({ owner }, value) =>
  pollWatchUrl(owner, value).then(
    () => true,
    () => false,
  );

/** Gives muse a credential of each type. `working` presents them all, and names those that are taken. */
async function credentialsOf(relay) {
  const app = await App.register(relay);
  const { access_token, refresh_token } = await app.signIn('muse');
  const [code, pairing] = [await app.code('muse'), await pairingCode(relay, 'muse')];
  const watch = await addWatchUrl(relay.owner, 'muse');
  const { key } = relay.keys.muse;
  return async function working(at = relay, client = app.client) {
    const there = Object.assign(new App(at, client), { verifier: app.verifier });
    const taken = {
      key: (await holderOf(at, key)) !== 'unauthorized',
      access: (await holderOf(at, access_token)) !== 'unauthorized',
      refresh: (await there.refresh(refresh_token)).status === 200,
      code: (await there.redeem(code)).status === 200,
      pairing: (await there.consent(pairing)).answer?.code !== undefined,
      watch: await looksWith(at, watch.value),
    };
    return Object.keys(taken).filter((type) => taken[type]);
  };
}

const EVERY_TYPE = ['key', 'access', 'refresh', 'code', 'pairing', 'watch'];

describe('a credential of any type', () => {
  test("opens nothing when it is planted, row for row, from the intruder's own relay", async () => {
    const [relay, own] = [await startRelay(), await startRelay({ agents: { muse: {} } })];
    const working = await credentialsOf(own);
    // Even the client is one that the relay knows, so that each credential is judged on its own.
    const { client } = await App.register(relay);
    const { id } = await intruderOn(own).read('oauth_clients');
    for (const row of await own.rows('credentials')) {
      const terms = row.terms?.replace(id, client.client_id);
      await intruderOn(relay).plant('credentials', { ...row, terms });
    }

    expect(await working(relay, client)).toEqual([]);
    expect(await working()).toEqual(EVERY_TYPE);
    expect(await findingsIn(relay)).toMatchObject([{ code: 'unknown_key', key_id: own.keys.muse.key_id }]);
  });

  test('opens nothing when it is moved to another agent, with all its ancestors', async () => {
    const relay = await startRelay();
    const { change } = intruderOn(relay);
    const working = await credentialsOf(relay);
    const parent = relay.keys.grok.key_id;
    await change('credentials', { owner: 'muse' }, { owner: 'grok' });
    await change('credentials', { parent: relay.keys.muse.key_id }, { parent });
    expect(await working()).toEqual([]);
    expect(await findingsIn(relay)).toMatchObject([
      { code: 'unknown_key', agent: 'grok' },
      { code: 'missing_key', agent: 'muse' },
    ]);
  });
});

test("an agent's key opens no other box with that box's id, its MAC, or its agent's name", async () => {
  const relay = await startRelay();
  const { read, change } = intruderOn(relay);
  const { muse, grok } = relay.keys;
  const mine = await read('credentials', { id: muse.key_id });
  await change('credentials', { id: grok.key_id }, { mac: mine.mac });
  expect(await holderOf(relay, muse.key.replace(muse.key_id, grok.key_id))).toBe('unauthorized');

  await change('agents', { name: 'grok' }, { name: 'old' });
  await change('agents', { name: 'muse' }, { name: 'grok' });
  expect(await holderOf(relay, muse.key)).toBe('unauthorized');
});

test('a watch URL does not become a key', async () => {
  const relay = await startRelay();
  const { id, value } = await addWatchUrl(relay.owner, 'muse');
  await intruderOn(relay).change('credentials', { id }, { type: 'key' });
  expect(await holderOf(relay, value)).toBe('unauthorized');
});

test('nothing that the database holds is a credential', async () => {
  const relay = await startRelay();
  await credentialsOf(relay);
  for (const { id, mac } of await relay.rows('credentials'))
    for (const value of [id, mac, `wxb_${id}_${mac}`])
      expect(await holderOf(relay, value)).toBe('unauthorized');
  expect(await relay.everythingKept()).not.toMatch(/wxb_[a-z]+_[a-z0-9]{12}_[a-z0-9]{40}/);
});

test.each([
  ['put off', (now) => now + DAY],
  ['taken away', () => null],
])('a code or an access token stays dead when its expiry is %s', async (_, end) => {
  const relay = await startRelay();
  const working = await credentialsOf(relay);
  await relay.advance(2 * HOUR);
  for (const type of ['access', 'code', 'pairing'])
    await intruderOn(relay).change('credentials', { type }, { expires_at: end(relay.clock.now()) });
  expect(await working()).toEqual(['key', 'refresh', 'watch']);
});

describe('what is revived opens nothing, and shows in the audit:', () => {
  const revive = (relay, where) =>
    intruderOn(relay).change('credentials', where, { revoked_at: null, expires_at: null, used_at: null });

  test('a key that was revoked, or rotated away', async () => {
    const relay = await startRelay();
    const [revoked, rotated] = [relay.keys.grok.key_id, relay.keys.muse.key_id];
    await revokeKey(relay.owner, revoked, LISTED);
    await rotateKey(relay.owner, rotated, { ...LISTED, graceMs: 0 });
    for (const id of [revoked, rotated]) await revive(relay, { id });
    expect([await holderOf(relay, 'grok'), await holderOf(relay, 'muse')]).toEqual([
      'unauthorized',
      'unauthorized',
    ]);
    expect(await findingsIn(relay)).toMatchObject(
      [revoked, rotated].sort().map((key_id) => ({ code: 'unknown_key', key_id })),
    );
  });

  test('a grant that ended for a stolen token, though the allowlist still has its host', async () => {
    const relay = await startRelay();
    const app = await App.register(relay);
    const { refresh_token } = await app.signIn('muse');
    const { id } = await intruderOn(relay).read('credentials', { type: 'grant' });
    const stolen = await app.refresh(refresh_token);
    await relay.advance(HOUR);
    await app.refresh(refresh_token);
    expect(await findingsIn(relay)).toEqual([]);

    for (const type of ['grant', 'refresh']) await revive(relay, { type });
    expect((await app.refresh(stolen.refresh_token)).status).toBe(400);
    const findings = await findingsIn(relay);
    expect(findings).toMatchObject([{ code: 'unknown_key', agent: 'muse', key_id: id }]);
    await expect(acceptFindings(relay.owner, [findings[0].id])).rejects.toThrow(`waxbell key revoke ${id}`);
    await revokeKey(relay.owner, id, LISTED);
    expect(await findingsIn(relay)).toEqual([]);
  });

  test('a grant that ended with its key, and is hung on another', async () => {
    const relay = await startRelay();
    const app = await App.register(relay);
    await app.signIn('muse');
    const { id } = await intruderOn(relay).read('credentials', { type: 'grant' });
    relay.clock.advance(1);
    const { key_id: parent } = await addKey(relay.owner, 'muse', LISTED);
    await app.signIn('muse');
    await revokeKey(relay.owner, relay.keys.muse.key_id, LISTED);
    await intruderOn(relay).change('credentials', { id }, { revoked_at: null, parent });
    expect(await findingsIn(relay)).toMatchObject([{ code: 'unknown_key', key_id: id }]);
  });

  test('a watch URL, even from a copy of its row once that has been forgotten', async () => {
    const relay = await startRelay();
    const { read, plant } = intruderOn(relay);
    const { id, value } = await addWatchUrl(relay.owner, 'muse');
    const copy = await read('credentials', { id });
    await revokeKey(relay.owner, id, LISTED);
    await relay.advance(91 * DAY);
    await plant('credentials', copy);
    expect(await looksWith(relay, value)).toBe(false);
    expect(await findingsIn(relay)).toMatchObject([{ code: 'unknown_key', agent: 'muse', key_id: id }]);
  });

  test('never under an id that would make its remedy another command', async () => {
    const relay = await startRelay();
    const { read, plant, change } = intruderOn(relay);
    const [id, parent] = ['x; echo planted', relay.keys.muse.key_id];
    await plant('credentials', { ...(await read('credentials', { id: parent })), id, type: 'watch', parent });
    await revokeKey(relay.owner, parent, LISTED);
    await change('credentials', { id }, { revoked_at: null });
    expect(JSON.stringify((await runAudit(relay.owner)).drift)).not.toContain('planted');
  });
});

test('access is taken away even if that cannot be written down outside the database', async () => {
  const relay = await startRelay();
  const { id, value } = await addWatchUrl(relay.owner, 'muse');
  mkdirSync(join(relay.home.data, 'revoked.txt'), { recursive: true });
  await revokeKey(relay.owner, id, LISTED);
  expect(await looksWith(relay, value)).toBe(false);
  expect(relay.logs.join()).toContain('revoked.txt');
});
