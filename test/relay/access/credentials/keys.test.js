import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { HOUR } from '../../../../src/platform/clock.ts';
import { addKey, listKeys, revokeKey, rotateKey } from '../../../../src/relay/access/credentials/keys.ts';
import { LISTED, refusalOf, startRelay } from '../../../support/relay.js';

const GRACE = { ...LISTED, graceMs: HOUR };
const whoIs = async (relay, key) => (await relay.as(key).getStatus()).agent;
const refusal = (relay, key) => refusalOf(relay.as(key).getStatus());

test('no key is kept or logged, not even one that was used, rotated, revoked or mistyped', async () => {
  const relay = await startRelay();
  const added = await addKey(relay.owner, 'grok', LISTED);
  const rotated = await rotateKey(relay.owner, relay.keys.muse.key, GRACE);
  await relay.as(rotated.key).sendLetter({ to: 'grok', body: 'hello' });
  await revokeKey(relay.owner, added.key, LISTED);
  await refusal(relay, added.key);
  await refusal(relay, `${rotated.key}x`);

  const kept = await relay.everythingKept();
  for (const { key, key_id } of [...Object.values(relay.keys), added, rotated]) {
    expect(key).toMatch(/^wxb_/);
    expect(kept).toContain(key_id);
    expect(kept).not.toContain(key.slice(-20));
  }
});

test('a revoked key is refused on the next request, and the other keys of its agent work on', async () => {
  const relay = await startRelay();
  const second = await addKey(relay.owner, ' @Grok ', LISTED);
  expect(await whoIs(relay, 'grok')).toBe('grok');
  // Its last use is written in the background.
  await relay.advance(HOUR);

  const revoked = await revokeKey(relay.owner, relay.keys.grok.key_id, LISTED);
  expect(await refusal(relay, 'grok')).toEqual({
    code: 'unauthorized',
    message: 'This key is revoked. Ask your owner for access.',
  });
  expect(await whoIs(relay, second.key)).toBe('grok');

  relay.clock.advance(HOUR);
  expect(await revokeKey(relay.owner, revoked.key_id, LISTED)).toEqual(revoked);
});

test('a rotated key works to the last millisecond of its grace', async () => {
  const relay = await startRelay();
  const rotated = await rotateKey(relay.owner, relay.keys.grok.key_id, GRACE);
  const states = async () =>
    Object.fromEntries((await listKeys(relay.owner)).map(({ key_id, state }) => [key_id, state]));

  relay.clock.advance(HOUR - 1);
  expect(await whoIs(relay, 'grok')).toBe('grok');
  expect(await states()).toMatchObject({ [rotated.replaces]: 'expiring', [rotated.key_id]: 'active' });

  relay.clock.advance(1);
  expect((await refusal(relay, 'grok')).message).toContain('expired');
  expect(await whoIs(relay, rotated.key)).toBe('grok');
  expect(await states()).toMatchObject({ [rotated.replaces]: 'expired' });
});

test('revoking ends a period of grace, and a key that has ended cannot be rotated back to life', async () => {
  const relay = await startRelay();
  const { key_id, replaces } = await rotateKey(relay.owner, relay.keys.grok.key_id, GRACE);
  await expect(rotateKey(relay.owner, replaces, GRACE)).rejects.toThrow(`already replaced by ${key_id}`);

  await revokeKey(relay.owner, replaces, LISTED);
  expect((await refusal(relay, 'grok')).code).toBe('unauthorized');
  await revokeKey(relay.owner, key_id, LISTED);
  await expect(rotateKey(relay.owner, key_id, GRACE)).rejects.toThrow('is revoked');
});

test('a guess that has the id of a revoked key learns nothing about it', async () => {
  const relay = await startRelay();
  const { key_id } = await revokeKey(relay.owner, relay.keys.grok.key_id, LISTED);
  const guess = (id) => refusal(relay, `wxb_${id}_${'a'.repeat(40)}`);
  expect(await guess(key_id)).toEqual(await guess('key_000000000000'));
});

test("a credential's row opens nothing once it is moved to another agent", async () => {
  const relay = await startRelay();
  await relay.edit((db) => db.updateTable('credentials').set({ owner: 'grok' }).where('owner', '=', 'muse'));
  expect((await refusal(relay, 'muse')).code).toBe('unauthorized');
});

test('a planted row opens nothing, whether its MAC is copied, a plain hash, or empty', async () => {
  const relay = await startRelay();
  const real = (await relay.rows('credentials')).find(({ owner }) => owner === 'grok');
  const macs = [() => real.mac, (key) => createHash('sha256').update(key).digest('base64url'), () => ''];
  for (const [index, macOf] of macs.entries()) {
    const id = `key_00000000000${index}`;
    const key = relay.keys.grok.key.replace(real.id, id);
    await relay.edit((db) => db.insertInto('credentials').values({ ...real, id, mac: macOf(key) }));
    expect((await refusal(relay, key)).code).toBe('unauthorized');
  }
});

test("a row from another relay's database opens nothing", async () => {
  const [relay, other] = [await startRelay(), await startRelay({ agents: { grok: {} } })];
  const rows = await other.rows('credentials');
  await relay.edit((db) => db.insertInto('credentials').values(rows));
  expect((await refusal(relay, other.keys.grok.key)).code).toBe('unauthorized');
});
