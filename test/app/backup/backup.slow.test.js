import { existsSync, readdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createBackup } from '../../../src/app/backup/backup.ts';
import { KEY_FILES } from '../../../src/app/backup/format.ts';
import { initHome } from '../../../src/app/init.ts';
import { DAY } from '../../../src/platform/clock.ts';
import { PROGRESS_MS } from '../../../src/platform/store/long-transaction.ts';
import {
  backupOf,
  contentsOf,
  everyRow,
  filesIn,
  loseDatabase,
  newFile,
  relayToRestoreInto,
  relayWithMail,
  restoreInto,
  send,
  textOf,
} from '../../support/backups.js';
import { MAIN, onPostgres } from '../../support/home.js';

/** Surroundings in which so much time passes between any two steps that each reports its progress. */
function slowly({ deps, clock }) {
  let looks = 0;
  const now = () => clock.now() + ++looks * PROGRESS_MS;
  return { ...deps, clock: { now, sleep: clock.sleep.bind(clock) } };
}

test('a backup holds every table of the database, changes none, and is for its owner alone', async () => {
  const relay = await relayWithMail();
  await relay.stopServe();
  const before = await everyRow(relay.owner.store.db);
  const made = await createBackup(relay.deps, newFile());

  const { header, tables } = contentsOf(made.file);
  const written = tables.map(({ table, columns, rows }) => [
    table,
    rows.map((row) => JSON.stringify(Object.fromEntries(columns.map((name, at) => [name, row[at]])))).sort(),
  ]);
  const migrations = header.migrations.map((name) => JSON.stringify({ name }));
  expect({ ...Object.fromEntries(written), migrations }).toEqual(before);
  expect(await everyRow(relay.owner.store.db)).toEqual(before);

  const { mode, size } = statSync(made.file);
  expect(made).toMatchObject({ letters: 3, bytes: size, with_keys: false, replaced: false });
  expect(mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(made.file))).toEqual(['waxbell.backup.gz']);
});

test('it holds all of keys/ if asked, nothing of it otherwise, and never config/', async () => {
  const relay = await relayWithMail({ settings: { gate: { internal_domains: ['only-in-config.example'] } } });
  const keys = filesIn(relay.home.keys);
  const [keyed, bare] = [await backupOf(relay), await backupOf(relay, {})];
  expect(contentsOf(keyed).header.keys).toEqual(keys);
  expect(Object.keys(keys).sort()).toEqual(KEY_FILES.toSorted());
  for (const name of ['credential-secret', 'subscription-key'])
    expect(textOf(bare)).not.toContain(keys[name].trim());
  expect(textOf(bare)).not.toContain('PRIVATE KEY');
  expect(textOf(keyed)).not.toContain('only-in-config');
});

test('taken while letters pour in, it is of one instant', async () => {
  const relay = await relayWithMail();
  await Promise.all(Array.from({ length: 120 }, () => send(relay)));
  let [backingUp, sent] = [true, 123];
  const sender = async () => {
    for (; backingUp && sent < 990; sent++) await send(relay);
  };
  const senders = Promise.all([sender(), sender(), sender()]);
  const file = await backupOf(relay);
  backingUp = false;
  await senders;

  const copy = await relayToRestoreInto(relay, 'config');
  const { letters, findings } = await restoreInto(copy, file);
  expect(findings).toEqual([]);
  expect(letters).toBeGreaterThanOrEqual(123);
  expect(letters).toBeLessThan(sent);
  expect(await copy.rows('sends')).toHaveLength(letters);
  expect((await copy.rows('boxes')).find(({ name }) => name === 'grok')).toMatchObject({ seq: letters });
});

test('long work says how far it has got, and short work says nothing', async () => {
  const relay = await relayWithMail();
  const said = [];
  const progress = (text) => said.push(text);
  const file = await backupOf(relay, { withKeys: true, progress });
  await restoreInto(await relayToRestoreInto(relay), file, { progress });
  expect(said).toEqual([]);

  await backupOf({ deps: slowly(relay) }, { progress });
  const copy = await relayToRestoreInto(relay);
  copy.deps = slowly(copy);
  await restoreInto(copy, file, { progress });
  for (const stage of [
    /^Backing up letters: \d+ rows/,
    /^Checking.*100%/,
    /^Loading: 100%/,
    /^Auditing: 66%/,
  ])
    expect(said).toContainEqual(expect.stringMatching(stage));
});

test('one that is stopped, or finds the disk full, leaves the earlier backup and nothing else', async () => {
  const relay = await relayWithMail();
  const file = await backupOf(relay, {});
  const earlier = readFileSync(file);
  await send(relay, Array.from({ length: 4000 }, () => crypto.randomUUID().slice(0, 8)).join(' '));

  const stopping = new AbortController();
  const options = { stopping: stopping.signal, progress: () => stopping.abort() };
  await expect(createBackup(slowly(relay), file, options)).rejects.toThrow('No backup was written');
  const program = ['sh', '-c', 'ulimit -f 16; exec "$@"', 'sh', process.execPath, MAIN];
  expect(await relay.home.run(['backup', file], { program })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/No backup was written.*EFBIG/),
  });
  expect(readFileSync(file)).toEqual(earlier);
  expect(readdirSync(dirname(file))).toEqual(['waxbell.backup.gz']);
});

test('it replaces an earlier backup, and clears away what a killed one left', async () => {
  const relay = await relayWithMail();
  const file = await backupOf(relay);
  const [abandoned, inProgress, unrelated] = ['.aaaaaaaa.partial', '.bbbbbbbb.partial', '.old'];
  const yesterday = new Date(relay.clock.now() - DAY);
  for (const ending of [abandoned, inProgress, unrelated]) {
    writeFileSync(file + ending, 'half');
    if (ending !== inProgress) utimesSync(file + ending, yesterday, yesterday);
  }
  await send(relay);
  const made = await createBackup(relay.deps, file, { withKeys: true });
  expect(made).toMatchObject({ letters: 4, replaced: true });
  expect([abandoned, inProgress, unrelated].map((each) => existsSync(file + each))).toEqual([
    false,
    true,
    true,
  ]);
});

test('it writes over nothing that would be a loss', async () => {
  const relay = await relayWithMail();
  const { home } = relay;
  const keyed = await backupOf(relay);
  const refusals = [
    [keyed, 'holds keys'],
    [await backupOf(await relayWithMail(), {}), 'another relay'],
    [home.write('notes.txt', 'my notes\n'), 'is not a backup'],
    [join(home.data, 'waxbell.db'), "the relay's own files"],
    [join(home.keys, 'signing-key.pem'), "the relay's own files"],
    [join(home.data, 'revoked.txt'), "the relay's own files"],
    [join(home.data, 'console-url'), "the relay's own files"],
    [home.envFile, "the relay's own files"],
    [home.allowlistFile, "the relay's own files"],
    [home.root, 'is not a file'],
    [join(home.root, 'nowhere', 'file'), 'There is no folder'],
  ];
  for (const [path, words] of refusals) await expect(createBackup(relay.deps, path)).rejects.toThrow(words);
  expect(home.read('notes.txt')).toBe('my notes\n');

  await loseDatabase(relay);
  await expect(createBackup(relay.deps, keyed, { withKeys: true })).rejects.toThrow('nothing to back up');
  relay.clock.advance(DAY);
  rmSync(home.allowlistFile);
  await initHome(relay.deps);
  await expect(createBackup(relay.deps, keyed, { withKeys: true })).rejects.toThrow('another database');
  expect(contentsOf(keyed).table('letters').rows).toHaveLength(3);
});

test('a backup that could not be restored is not made', async () => {
  const relay = await relayWithMail();
  relay.home.write('keys/credential-secret', 'x'.repeat(52));
  await expect(backupOf(relay)).rejects.toThrow('does not belong to the keys');

  const misfit = relay.edit((db) => db.updateTable('letters').set({ seq: 'one' }).where('seq', '=', 1));
  // PostgreSQL does not take the value in the first place.
  await expect(misfit.then(() => backupOf(relay, {}))).rejects.toThrow(
    onPostgres() ? 'invalid input' : 'letters.seq holds a value that is not of its type',
  );
});
