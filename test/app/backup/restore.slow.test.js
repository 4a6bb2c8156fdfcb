import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { restoreBackup } from '../../../src/app/backup/restore.ts';
import { initHome } from '../../../src/app/init.ts';
import { SECOND } from '../../../src/platform/clock.ts';
import { stagedKeysFolder } from '../../../src/relay/access/identity.ts';
import { runAudit } from '../../../src/relay/audit/audit.ts';
import { rotateSigningKey } from '../../../src/relay/boxes/signing-keys.ts';
import { exportBox } from '../../../src/relay/mail/export-box.ts';
import { verify } from '../../../src/seal/verify.ts';
import {
  BODIES,
  backupOf,
  everyRow,
  filesIn,
  loseDatabase,
  relayToRestoreInto,
  relayWithMail,
  restoreInto,
  send,
} from '../../support/backups.js';
import { App, holderOf } from '../../support/oauth.js';
import { refusalOf } from '../../support/relay.js';

const findingsIn = async ({ owner }) => (await runAudit(owner)).drift.map(({ finding }) => finding);
const verdictOn = ({ owner }) => verify(exportBox(owner, 'grok'), { keys: owner.sealer.jwks });
const claimsOf = (jws) => JSON.parse(Buffer.from(jws.split('.')[1], 'base64url'));
const broken = (words) => ({ code: 'broken_chain', agent: 'grok', detail: expect.stringContaining(words) });

test('a faithful copy audits clean, and carries on where the original stood', async () => {
  const relay = await relayWithMail();
  const { access_token } = await (await App.register(relay)).signIn('grok');
  await relay.as('grok').markRead({ ids: [relay.letters[0].id] });
  const repeated = { to: 'grok', body: '\u0001'.repeat(256 * 1024), idempotency_key: 'once' };
  const longest = await relay.as('muse').sendLetter(repeated);
  const { next_cursor: cursor } = await relay.as('grok').listInbox({ limit: 1 });
  await relay.stopServe();

  const copy = await relayToRestoreInto(relay, 'config');
  const restored = await restoreInto(copy, await backupOf(relay));
  expect(restored).toMatchObject({ letters: 4, keys: 'backup', findings: [] });
  expect(restored.epoch).toBeGreaterThanOrEqual(relay.clock.now() / SECOND);

  const [before, after] = [await everyRow(relay.owner.store.db), await everyRow(copy.owner.store.db)];
  const differing = Object.keys(before).filter((name) => String(before[name]) !== String(after[name]));
  expect(differing.sort()).toEqual([
    'activity',
    'alerts',
    'last_audit',
    'relay',
    'restore_points',
    'restores',
  ]);
  expect(after.activity).toEqual(expect.arrayContaining(before.activity));
  expect(await copy.alerts('relay.restored')).toMatchObject([{ epoch: restored.epoch }]);
  expect(filesIn(copy.home.keys)).toEqual(filesIn(relay.home.keys));
  for (const name of ['.', ...readdirSync(copy.home.keys)])
    expect(statSync(join(copy.home.keys, name)).mode & 0o077).toBe(0);

  await copy.startServe();
  for (const [at, { id }] of relay.letters.entries())
    expect(await copy.as('grok').readLetter({ id })).toMatchObject({ body: BODIES[at], read: at === 0 });
  expect(await holderOf(copy, access_token)).toBe('grok');
  expect(await copy.as('muse').sendLetter(repeated)).toMatchObject({ id: longest.id, duplicate: true });
  expect((await refusalOf(copy.as('grok').listInbox({ cursor }))).message).toContain('out of date');

  const { proof, quota } = await copy.as('muse').sendLetter({ to: 'grok', body: 'After', proof: true });
  expect([claimsOf(proof.seal), quota]).toMatchObject([
    { seq: 5, epoch: restored.epoch },
    { remaining: 995 },
  ]);
  expect(await verdictOn(copy)).toMatchObject({ valid: true, letters: 5 });
});

describe('the audit after a restore', () => {
  test.each([
    [0, []],
    [1, [broken('letter 4 is missing')]],
    [3, [broken('letters 4 to 6 are missing')]],
  ])('says once that %i later letters are gone, and then guards the new heads', async (later, findings) => {
    const relay = await relayWithMail();
    const file = await backupOf(relay, {});
    for (let count = 0; count < later; count++) await send(relay);
    await findingsIn(relay);
    await loseDatabase(relay);

    expect((await restoreInto(relay, file)).findings).toMatchObject(findings);
    expect(await findingsIn(relay)).toEqual([]);
    expect(await relay.alerts('audit.drift')).toHaveLength(findings.length);
    await relay.edit((db) => db.deleteFrom('letters'));
    await relay.edit((db) => db.deleteFrom('boxes'));
    expect(await findingsIn(relay)).toMatchObject([broken('missing, from letter 1')]);
  });

  test('says so on a replica too, though new letters have taken the places of the lost', async () => {
    const relay = await relayWithMail();
    const file = await backupOf(relay, {});
    await send(relay);
    await findingsIn(relay);
    const replicas = relay.home.read('data/heads.json');
    await loseDatabase(relay);
    await restoreInto(relay, file);
    await relay.startServe();
    await Promise.all([send(relay), send(relay)]);

    relay.home.write('data/heads.json', replicas);
    expect(await findingsIn(relay)).toMatchObject([broken('letter 4 is missing')]);
    expect(await findingsIn(relay)).toEqual([]);
  });

  test('does not forgive a chain that was broken in the backup', async () => {
    const relay = await relayWithMail();
    await relay.edit((db) => db.updateTable('letters').set({ content: '{}' }).where('seq', '=', 2));
    const copy = await relayToRestoreInto(relay, 'config');
    const { findings } = await restoreInto(copy, await backupOf(relay));
    expect(findings).toMatchObject([broken('letter 2 was changed')]);
    expect(await findingsIn(copy)).toEqual(findings);
  });

  test('cannot be had by editing the database, nor undone that way', async () => {
    const relay = await relayWithMail();
    const file = await backupOf(relay, {});
    await findingsIn(relay);
    await relay.edit((db) => db.deleteFrom('letters'));
    await relay.edit((db) => db.deleteFrom('boxes'));
    await relay.edit((db) => db.updateTable('relay').set({ epoch: 2 }));
    await relay.edit((db) =>
      db.insertInto('restores').values({ epoch: 2, at: 0, backup_made_at: 0, mac: '' }),
    );
    await relay.restart();
    for (let run = 0; run < 2; run++)
      expect(await findingsIn(relay)).toMatchObject([broken('missing, from letter 1')]);

    await loseDatabase(relay);
    await restoreInto(relay, file);
    await relay.edit((db) => db.updateTable('relay').set({ epoch: 1 }));
    await relay.restart();
    expect(await findingsIn(relay)).toContainEqual(expect.objectContaining(broken('a later epoch')));
  });
});

test('each restore begins a later epoch, even if the clock has gone back', async () => {
  const relay = await relayWithMail();
  const file = await backupOf(relay, {});
  await loseDatabase(relay);
  const first = await restoreInto(relay, file);
  await loseDatabase(relay);
  relay.clock.advance(-1000 * SECOND);
  expect(await restoreInto(relay, file)).toMatchObject({ epoch: first.epoch + 1, findings: [] });
});

describe('a store that is not empty', () => {
  test('is refused and left as it is, though it has only an agent', async () => {
    const file = await backupOf(await relayWithMail());
    const relay = await relayWithMail();
    await relay.stopServe();
    for (const table of ['letters', 'boxes', 'sends']) await relay.edit((db) => db.deleteFrom(table));
    const state = async () => [await everyRow(relay.owner.store.db), filesIn(relay.home.keys)];
    const before = await state();
    await expect(restoreBackup(relay.deps, file)).rejects.toThrow('The database is not empty');
    expect(await state()).toEqual(before);
  });

  test('is not one that was started and never used, once it has stopped', async () => {
    const relay = await relayWithMail();
    const file = await backupOf(relay);
    const copy = await relayToRestoreInto(relay, 'config');
    await initHome(copy.deps);
    const unused = filesIn(copy.home.keys);
    await Promise.all([copy.startServe(), copy.startDoorbell()]);
    await copy.advance(2 * 86_400 * SECOND);
    await expect(restoreBackup(copy.deps, file)).rejects.toThrow('A relay is running');

    await copy.stop();
    const { replaced_keys, findings } = await restoreInto(copy, file);
    expect(findings).toEqual([]);
    expect(filesIn(replaced_keys)).toEqual(unused);
    expect(filesIn(copy.home.keys)).toMatchObject(filesIn(relay.home.keys));
  });

  test('a serve that ran unnoticed goes on with the restored keys and epoch', async () => {
    const relay = await relayWithMail();
    const copy = await relayToRestoreInto(relay, 'config');
    await initHome(copy.deps);
    await copy.startServe();
    const { epoch } = await restoreInto(copy, await backupOf(relay));
    await copy.settle();
    const { proof } = await copy.as('muse').sendLetter({ to: 'grok', body: 'After', proof: true });
    expect(claimsOf(proof.seal)).toMatchObject({ iss: relay.owner.identity.relayId, epoch });
    expect(await findingsIn(copy)).toEqual([]);
  });
});

describe('keys', () => {
  test('a backup without them asks for them, and works once they are copied over those of init', async () => {
    const relay = await relayWithMail();
    const file = await backupOf(relay, {});
    const copy = await relayToRestoreInto(relay);
    await expect(restoreBackup(copy.deps, file)).rejects.toThrow('holds no keys, and there are none');
    expect(readdirSync(copy.home.root)).toEqual([]);
    await initHome(copy.deps);
    await expect(restoreBackup(copy.deps, file)).rejects.toThrow(relay.owner.identity.relayId);

    for (const folder of ['keys', 'config'])
      cpSync(relay.home[folder], copy.home[folder], { recursive: true });
    expect(await restoreInto(copy, file)).toMatchObject({ letters: 3, keys: 'home', findings: [] });
  });

  test("another relay's are never replaced", async () => {
    const copy = await relayToRestoreInto(await relayWithMail(), 'keys');
    const before = filesIn(copy.home.keys);
    const file = await backupOf(await relayWithMail());
    await expect(restoreBackup(copy.deps, file)).rejects.toThrow('another database may need them');
    expect(filesIn(copy.home.keys)).toEqual(before);
  });

  test('a signing key that was rotated, before the backup or after it, stays retired', async () => {
    const relay = await relayWithMail();
    await rotateSigningKey(relay.owner);
    await send(relay);
    const file = await backupOf(relay);
    const { kid } = await rotateSigningKey(relay.owner);
    await findingsIn(relay);
    await loseDatabase(relay);

    expect(await restoreInto(relay, file)).toMatchObject({ keys: 'home', findings: [] });
    await relay.startServe();
    const { proof } = await relay.as('muse').sendLetter({ to: 'grok', body: 'After', proof: true });
    expect(JSON.parse(Buffer.from(proof.seal.split('.')[0], 'base64url')).kid).toBe(kid);
    expect(await verdictOn(relay)).toMatchObject({ valid: true, letters: 5 });
  });

  test('those from before a rotation are refused, and the advice works', async () => {
    const relay = await relayWithMail();
    const copy = await relayToRestoreInto(relay, 'keys', 'config');
    await rotateSigningKey(relay.owner);
    await send(relay);
    const file = await backupOf(relay);
    await expect(restoreBackup(copy.deps, file)).rejects.toThrow(/lacks\. Nothing was.*move these elsewhere/);
    rmSync(copy.home.keys, { recursive: true });
    expect(await restoreInto(copy, file)).toMatchObject({ letters: 4, keys: 'backup', findings: [] });
  });

  test('those that a killed restore was moving in are moved by whoever opens the store next', async () => {
    const relay = await relayWithMail();
    const copy = await relayToRestoreInto(relay, 'config');
    const { epoch } = await restoreInto(copy, await backupOf(relay));
    const incoming = stagedKeysFolder(copy.home, epoch);
    mkdirSync(incoming);
    for (const name of ['relay-id', 'signing-key.pem'])
      renameSync(join(copy.home.keys, name), join(incoming, name));

    await copy.restart();
    expect(filesIn(copy.home.keys)).toEqual(filesIn(relay.home.keys));
    await send(copy);
    expect(await findingsIn(copy)).toEqual([]);
  });
});
