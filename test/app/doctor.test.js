// What doctor says of a home that cannot be opened, and that it leaves every home as it was.

import { chmodSync, chownSync, cpSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { loadAll } from '../../src/app/features.ts';
import { initHome } from '../../src/app/init.ts';
import { relayWithBell } from '../support/bells.js';
import { codesOf, doctorReport, statusesOf } from '../support/doctor.js';
import { MAIN, onPostgres, TestHome, temporaryFolder } from '../support/home.js';
import { freePort } from '../support/ports.js';
import { startRelay } from '../support/relay.js';
import { randomWord } from '../support/secrets.js';
import { connect } from '../support/store.js';
import { startTarget } from '../support/target.js';

async function newHome() {
  const home = await TestHome.create();
  await initHome(home.deps);
  return { home, deps: home.deps };
}

test('a relay in good order exits with 0, and one with an error exits with 1 and says how to fix it', async () => {
  const relay = await startRelay({ now: Date.now() });
  const report = await relay.home.json(['doctor']);
  const featureChecks = (await loadAll('checks')).flatMap(({ checks }) => checks);
  expect(report.healthy).toBe(true);
  expect(statusesOf(report)).toEqual({
    ...Object.fromEntries(featureChecks.map(({ name }) => [name, 'ok'])),
    home: 'ok',
    permissions: 'ok',
    settings: 'ok',
    // The tests' PostgreSQL runs without fsync.
    database: onPostgres() ? 'warning' : 'ok',
    public_url: 'warning',
    alerts: 'warning',
    keys: 'ok',
    doorbell: 'ok',
    bells: 'ok',
    sandbox: 'ok',
    allowlist: 'ok',
    audit: 'ok',
  });

  chmodSync(join(relay.home.keys, 'signing-key.pem'), 0o644);
  const { code, stdout, stderr } = await relay.home.run(['doctor']);
  expect({ code, stderr }).toEqual({ code: 1, stderr: '' });
  expect(stdout).toMatch(
    /^error +permissions\n +keys_exposed: .*signing-key\.pem\.\n +Close it with: waxbell init$/m,
  );
});

test('a fix that is pasted in another folder mends the home that was examined', async () => {
  const { home } = await newHome();
  chmodSync(home.keys, 0o755);
  const elsewhere = { cwd: temporaryFolder(), env: { WAXBELL_HOME: '' } };
  const examined = () => home.json(['doctor', '--home', home.root], { ...elsewhere, code: 1 });
  const { fix } = (await examined()).problems.find(({ code }) => code === 'keys_exposed');
  await home.run(['-c', `waxbell() { node '${MAIN}' "$@"; }; ${fix.split(': ')[1]}`], {
    ...elsewhere,
    program: ['sh'],
  });
  expect(codesOf(await examined(), 'permissions')).toEqual([]);
  expect(readdirSync(elsewhere.cwd)).toEqual([]);
});

test('it changes nothing, rings no bell that is due, and delivers no alert that waits', async () => {
  const channel = await startTarget();
  const settings = { alerts: { kind: 'webhook', url: channel.url } };
  const { relay, target, send } = await relayWithBell({ settings, doorbell: false });
  await send();
  await relay.stopServe();
  await relay.addAgent('claude');
  const state = async () => {
    const tables = await relay.owner.store.db.introspection.getTables();
    const files = readdirSync(relay.home.root, { recursive: true }).filter((name) => !name.includes('.db'));
    return {
      rows: await Promise.all(tables.map(({ name }) => relay.rows(name))),
      files: files.map((name) => [name, statSync(join(relay.home.root, name)).ctimeMs]),
      calls: [target.requests.length, channel.requests.length],
    };
  };
  const before = await state();
  expect(codesOf(await relay.home.json(['doctor'], { code: 1 }), 'doorbell')).toEqual(['doorbell_down']);
  expect(await state()).toEqual(before);
});

test('a folder that is no home is left empty, and nothing in it passes', async () => {
  const home = await TestHome.create();
  const report = await doctorReport({ deps: home.deps });
  expect(report.problems).toMatchObject([{ check: 'home', code: 'home_missing' }]);
  expect(new Set(report.checks.slice(1).map(({ status }) => status))).toEqual(new Set(['skipped']));
  expect(readdirSync(home.root)).toEqual([]);
});

describe('settings', () => {
  test('a broken file is named with its line, and permissions are still checked', async () => {
    const made = await newHome();
    made.home.configure('log_level: info\nprot: 1\n');
    const report = await doctorReport(made);
    expect(report.problems).toMatchObject([
      { code: 'settings_invalid', detail: expect.stringMatching(/waxbell\.yaml:2: prot/) },
    ]);
    expect(statusesOf(report)).toMatchObject({ permissions: 'ok', database: 'skipped', keys: 'skipped' });
  });

  test('each variable that is not set is reported once, and stops only the checks that need it', async () => {
    const made = await newHome();
    const hook = (name) => ({ kind: 'webhook', url: `\${${name}}` });
    made.home.configure({ alerts: hook('ALERT_URL'), doorbells: { operator: hook('BELL_URL') } });
    const report = await doctorReport(made);
    expect(codesOf(report, 'settings')).toEqual(['settings_invalid', 'settings_invalid']);
    expect(statusesOf(report)).toMatchObject({ alerts: 'skipped', keys: 'ok', bells: 'ok', audit: 'ok' });
  });
});

describe('permissions', () => {
  test('what other users can read or replace is reported, unless the home itself shuts them out', async () => {
    const made = await newHome();
    const { home } = made;
    chmodSync(home.write('.env', ''), 0o644);
    chmodSync(home.config, 0o777);
    expect(codesOf(await doctorReport(made), 'permissions')).toEqual([]);

    chmodSync(home.root, 0o755);
    const report = await doctorReport(made);
    expect(codesOf(report, 'permissions')).toEqual(['config_writable', 'file_exposed']);
    for (const { fix } of report.problems.filter(({ check }) => check === 'permissions'))
      await home.run(['-c', fix.split(': ')[1]], { program: ['sh'] });
    expect(codesOf(await doctorReport(made), 'permissions')).toEqual([]);
  });

  test("root is told of a file that the home's owner cannot use, and others of one that they cannot write", async () => {
    const made = await newHome();
    const isRoot = process.getuid() === 0;
    if (isRoot) chownSync(made.home.keys, 4321, 4321);
    else chmodSync(made.home.write('data/heads.json', '{}'), 0o400);
    expect(codesOf(await doctorReport(made), 'permissions')).toEqual([
      isRoot ? 'wrong_owner' : 'data_unwritable',
    ]);
  });
});

describe('database', () => {
  test('one that cannot be reached is reported without its password, and the home is still checked', async () => {
    const made = await newHome();
    const password = randomWord(20);
    made.home.env.WAXBELL_DATABASE_URL = `postgres://relay:${password}@127.0.0.1:${await freePort()}/mail`;
    const report = await doctorReport(made);
    expect(codesOf(report, 'database')).toEqual(['database_unreachable']);
    expect(statusesOf(report)).toMatchObject({ allowlist: 'ok', keys: 'skipped', audit: 'skipped' });
    expect(JSON.stringify(report)).not.toContain(password);
  });

  test('an older, a newer and an empty schema are told apart, and none is migrated', async () => {
    const made = await newHome();
    const store = await connect(made.home);
    const steps = [
      ["delete from migrations where name = '0001-leases'", 'database_older'],
      ["insert into migrations values ('9999-future')", 'database_newer'],
      ['drop table migrations', 'database_empty'],
    ];
    for (const [statement, code] of steps) {
      await store.write(({ db }) => sql.raw(statement).execute(db));
      expect(codesOf(await doctorReport(made), 'database')).toContain(code);
    }
    expect(await store.hasTable('migrations')).toBe(false);
  });

  test('a check that fails is an error, and the others still run', async () => {
    const made = await newHome();
    await (await connect(made.home)).write(({ db }) => db.schema.dropTable('last_audit').execute());
    const report = await doctorReport(made);
    expect([codesOf(report, 'audit'), statusesOf(report).keys]).toEqual([['check_failed'], 'ok']);
  });

  test('a SQLite file that is damaged or is none, and a PostgreSQL that cannot keep a letter', async () => {
    const made = await newHome();
    const found = async () => codesOf(await doctorReport(made), 'database');
    if (onPostgres()) {
      made.home.env.WAXBELL_DATABASE_URL +=
        '?options=-c synchronous_commit=off -c default_transaction_read_only=on';
      expect(await found()).toEqual(['database_unsynced', 'database_read_only']);
      return;
    }
    const zero = (page) => [
      'if=/dev/zero',
      'of=data/waxbell.db',
      'bs=4096',
      `seek=${page}`,
      'count=1',
      'conv=notrunc',
    ];
    await made.home.run(zero(5), { program: ['dd'] });
    expect(await found()).toEqual(['database_damaged']);
    await made.home.run(zero(0), { program: ['dd'] });
    expect(await found()).toEqual(['database_unreachable']);
  });
});

describe('keys', () => {
  test.each(['signing-key.pem', 'public-keys.json', 'credential-secret', 'relay-id'])(
    "another relay's %s, or none, is an error",
    async (name) => {
      const [made, other] = [await newHome(), await newHome()];
      cpSync(join(other.home.keys, name), join(made.home.keys, name));
      expect(codesOf(await doctorReport(made), 'keys')).toEqual(['keys_wrong']);
      rmSync(join(made.home.keys, name));
      const { problems } = await doctorReport(made);
      expect(problems).toContainEqual(
        expect.objectContaining({ code: 'keys_wrong', detail: expect.stringContaining(name) }),
      );
    },
  );

  test('a database that is tied to no keys is not given any', async () => {
    const made = await newHome();
    const store = await connect(made.home);
    await store.write(({ db }) => db.deleteFrom('relay').execute());
    expect(codesOf(await doctorReport(made), 'keys')).toEqual(['keys_unbound']);
    expect(await store.db.selectFrom('relay').selectAll().execute()).toEqual([]);
  });
});
