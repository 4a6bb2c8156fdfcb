// What owners get wrong: a command run with sudo or as the wrong user, and a relay that they forgot to stop.

import { chmodSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createBackup } from '../../src/app/backup/backup.ts';
import { restoreBackup } from '../../src/app/backup/restore.ts';
import { initHome } from '../../src/app/init.ts';
import { startServe } from '../../src/app/serve.ts';
import {
  backupOf,
  emptyRelay,
  relayToRestoreInto,
  relayWithMail,
  restoreInto,
  send,
} from '../support/backups.js';
import { codesOf, doctorReport } from '../support/doctor.js';
import { onPostgres, temporaryFolder } from '../support/home.js';
import { refusalOf } from '../support/relay.js';
import { asRelayUser, giveToRelayUser, IS_ROOT, RELAY_USER } from '../support/users.js';

if (!onPostgres()) {
  test('a relay whose SQLite file is moved aside acknowledges nothing into it, and asks for a restart', async () => {
    const relay = await relayWithMail();
    const file = await backupOf(relay);
    const [{ data }, aside] = [relay.home, temporaryFolder()];
    for (const name of readdirSync(data).filter((each) => each.startsWith('waxbell.db')))
      renameSync(join(data, name), join(aside, name));
    expect((await refusalOf(send(relay))).code).toBe('unavailable');

    await restoreBackup(relay.deps, file);
    expect((await refusalOf(send(relay))).code).toBe('unavailable');
    await expect(relay.owner.store.write(async () => {})).rejects.toThrow('Restart the relay');
    expect((await fetch(`${relay.url}/readyz`)).status).toBe(503);
    expect(relay.logs.join()).toContain('was moved, deleted or replaced');
    expect(codesOf(await doctorReport(relay), 'public_url')).toContain('serve_unready');

    await relay.restart();
    await send(relay);
    expect((await relay.as('grok').getStatus()).unread).toBe(4);
    expect(codesOf(await doctorReport(relay), 'public_url')).not.toContain('serve_unready');
  });
}

test.each([
  ['init', ({ deps }) => initHome(deps)],
  ['restore', async ({ deps }) => restoreBackup(deps, await backupOf(await relayWithMail()))],
])("all that %s makes in a home belongs to the home's owner", async (_, fill) => {
  const place = await emptyRelay();
  const { root } = place.home;
  giveToRelayUser(root);
  await fill(place);
  const made = readdirSync(root, { recursive: true });
  expect(made).toContain('keys/signing-key.pem');
  expect(made.filter((name) => statSync(join(root, name)).uid !== RELAY_USER)).toEqual([]);
});

async function homeOfRelayUser() {
  const place = await emptyRelay();
  giveToRelayUser(place.home.root);
  await initHome(place.deps);
  return place;
}

/** Only the errors, since a new home has warnings. */
const errorsIn = ({ problems }) =>
  problems.filter(({ severity }) => severity === 'error').map(({ code }) => code);

test.each(['keys/signing-key.pem', 'keys', 'data', 'config/waxbell.yaml'])(
  'a user who may not read %s is told that by doctor, and not that anything is lost',
  async (name) => {
    const place = await homeOfRelayUser();
    expect(codesOf(await doctorReport(place), 'permissions')).toEqual([]);
    const path = join(place.home.root, name);
    chmodSync(path, 0);
    const report = await asRelayUser(() => doctorReport(place)).finally(() => chmodSync(path, 0o700));
    expect(errorsIn(report)).toEqual(['home_unreadable']);
  },
);

if (IS_ROOT) {
  test("doctor tells root of keys and settings that root's copy has closed to the relay", async () => {
    const place = await homeOfRelayUser();
    const { keys, settingsFile, allowlistFile } = place.home;
    await place.home.run(['-R', '0', keys, settingsFile, allowlistFile], { program: ['chown'] });
    chmodSync(allowlistFile, 0o644);
    const problems = async () =>
      (await doctorReport(place)).problems.filter(({ check }) => check === 'permissions');
    const found = await problems();
    expect(found.map(({ detail }) => detail.split(' ')[0])).toEqual([keys, settingsFile]);
    for (const { fix } of found) await place.home.run(['-c', fix.split(': ')[1]], { program: ['sh'] });
    expect(await problems()).toEqual([]);
  });
}

if (!onPostgres()) {
  test('a database that this user may not open is not called missing', async () => {
    const { home, deps } = await homeOfRelayUser();
    const file = join(home.root, 'backup.gz');
    chmodSync(home.data, 0);
    const backingUp = asRelayUser(() => createBackup(deps, file)).finally(() => chmodSync(home.data, 0o700));
    await expect(backingUp).rejects.toThrow(/EACCES.*that this user owns the home/);
  });
}

test("a backup that is another user's is not called a wrong file", async () => {
  const { home, deps } = await homeOfRelayUser();
  const file = home.write('backup.gz', '');
  chmodSync(file, 0);
  await expect(asRelayUser(() => restoreBackup(deps, file))).rejects.toThrow(/EACCES.*chown/);
});

test("after a move, the database that was left behind does not replace the new one's backup", async () => {
  const relay = await relayWithMail();
  const moved = await relayToRestoreInto(relay, 'config', 'keys');
  const file = await backupOf(relay, {});
  await restoreInto(moved, file);
  expect(await createBackup(moved.deps, file)).toMatchObject({ replaced: true });
  await expect(createBackup(relay.deps, file)).rejects.toThrow('has taken over from this one');
});

test('a home that was started before the restore takes it, though it has a link to the console', async () => {
  const file = await backupOf(await relayWithMail());
  const { home } = await emptyRelay();
  await initHome(home.deps);
  const serve = await startServe(home.deps, { restart() {} });
  await serve.stop();
  expect(serve.console_link).toContain('/enter/');
  expect(await home.json(['restore', file])).toMatchObject({ letters: 3, keys: 'backup' });
});
