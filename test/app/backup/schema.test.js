// Backups as the schema changes, beside other people's tables, and between the two databases.

import { expect, onTestFinished, test } from 'vitest';
import { restoreBackup } from '../../../src/app/backup/restore.ts';
import { describeTables } from '../../../src/app/backup/schema.ts';
import { allMigrations, features } from '../../../src/app/features.ts';
import { initHome } from '../../../src/app/init.ts';
import { primaryKey } from '../../../src/platform/store/migrate.ts';
import {
  backupOf,
  contentsOf,
  everyRow,
  relayToRestoreInto,
  relayWithMail,
  restoreInto,
  send,
} from '../../support/backups.js';
import { onPostgres } from '../../support/home.js';
import { addNote, connect, notesIn, notesMigration } from '../../support/store.js';

const later = {
  name: '9000-later',
  async up(db) {
    await db.schema
      .createTable('parcels')
      .addColumn('id', 'text', primaryKey)
      .addColumn('kg', 'bigint')
      .execute();
    await db.insertInto('parcels').values({ id: 'seeded', kg: 1 }).execute();
    await db.schema.alterTable('letters').addColumn('weight', 'bigint').execute();
    await db.updateTable('letters').set({ weight: 20 }).execute();
  },
};

/** Makes this process a later release, which has one more migration. Gives the way back. */
function upgrade(migration = later) {
  const feature = { tables: async () => ({ migrations: [migration] }) };
  const downgrade = () => void (features.includes(feature) && features.splice(features.indexOf(feature), 1));
  features.push(feature);
  onTestFinished(downgrade);
  return downgrade;
}

test('a table that a later feature adds is carried, and counts as something to lose', async () => {
  const downgrade = upgrade();
  const relay = await relayWithMail();
  // Keys whose order depends on the collation, and more of them than fit in a page.
  const parcels = ['a', 'B', 'ก', '_', 'é'].flatMap((start) =>
    Array.from({ length: 30 }, (_, kg) => ({ id: start + kg, kg: 2 ** 40 + kg })),
  );
  await relay.edit((db) => db.insertInto('parcels').values(parcels));
  const file = await backupOf(relay);

  const copy = await relayToRestoreInto(relay);
  await restoreInto(copy, file);
  expect((await everyRow(copy.owner.store.db)).parcels).toHaveLength(151);
  expect(await copy.rows('parcels')).toEqual(expect.arrayContaining(parcels));

  const other = await relayToRestoreInto(relay);
  await initHome(other.deps);
  await (await connect(other.home)).write(({ db }) => db.insertInto('parcels').values(parcels).execute());
  await expect(restoreBackup(other.deps, file)).rejects.toThrow('it has parcels');

  downgrade();
  await expect(restoreBackup((await relayToRestoreInto(relay)).deps, file)).rejects.toThrow(
    'a newer waxbell',
  );
  await expect(backupOf(relay)).rejects.toThrow('a newer waxbell');
  await expect(relay.startServe()).rejects.toThrow('a newer waxbell');
});

test.each([
  ['a new home', () => {}],
  ['one that the later release made', initHome],
])('an older backup is restored into %s, and then migrated forward', async (_, prepare) => {
  const relay = await relayWithMail();
  upgrade();
  const file = await backupOf(relay);
  expect(contentsOf(file).header.migrations).not.toContain(later.name);
  expect(await relay.owner.store.hasTable('parcels')).toBe(false);

  const copy = await relayToRestoreInto(relay, 'config');
  await prepare(copy.deps);
  expect(await restoreInto(copy, file)).toMatchObject({ findings: [] });
  expect((await copy.rows('letters')).map(({ weight }) => weight)).toEqual([20, 20, 20]);
  expect(await copy.rows('parcels')).toEqual([{ id: 'seeded', kg: 1 }]);
});

test('a migration that fails takes the restore with it', async () => {
  const relay = await relayWithMail();
  const file = await backupOf(relay);
  upgrade({ name: '9000-broken', up: () => Promise.reject(new Error('broken')) });
  const copy = await relayToRestoreInto(relay);
  await expect(restoreBackup(copy.deps, file)).rejects.toThrow('broken');
  expect(await everyRow((await connect(copy.home)).db)).toEqual({});
});

test('a table that a backup could not carry is an error, never an omission', async () => {
  const making = (define) => [
    { name: '9000-odd', up: (db) => define(db.schema.createTable('odd')).execute() },
  ];
  await expect(describeTables(making((table) => table.addColumn('n', 'bigint')))).rejects.toThrow(
    'no primary key',
  );
  await expect(
    describeTables(making((table) => table.addColumn('b', 'boolean', primaryKey))),
  ).rejects.toThrow('odd.b');
});

test('no two migrations have one number', async () => {
  const names = (await allMigrations()).map(({ name }) => name.slice(0, 4));
  expect(new Set(names).size).toBe(names.length);
});

test("tables that are not waxbell's are neither backed up, nor in the way, nor touched", async () => {
  const addOwnTable = (store, text) =>
    store.write(({ db }) => notesMigration.up(db).then(() => addNote(db, { text })));
  const relay = await relayWithMail();
  await addOwnTable(relay.owner.store, 'here');
  const file = await backupOf(relay);
  expect(contentsOf(file).table('notes')).toBeUndefined();

  // A later schema, so that the restore has tables to drop.
  upgrade();
  const copy = await relayToRestoreInto(relay, 'config');
  await initHome(copy.deps);
  await addOwnTable(await connect(copy.home), 'there');
  expect(await restoreInto(copy, file)).toMatchObject({ letters: 3, findings: [] });
  expect(await notesIn(copy.owner.store.db)).toMatchObject([{ text: 'there' }]);
});

test('a relay moves to SQLite and back to where it was, with every letter', async () => {
  const relay = await relayWithMail();
  const lettersOf = async ({ owner }) => (await everyRow(owner.store.db)).letters;
  const onSqlite = await relayToRestoreInto(relay, 'config', 'keys');
  delete onSqlite.deps.env.WAXBELL_DATABASE_URL;
  expect(await restoreInto(onSqlite, await backupOf(relay, {}))).toMatchObject({ findings: [] });
  expect(await lettersOf(onSqlite)).toEqual(await lettersOf(relay));
  await onSqlite.startServe();
  await send(onSqlite);

  const back = await relayToRestoreInto(relay, 'config');
  expect('WAXBELL_DATABASE_URL' in back.deps.env).toBe(onPostgres());
  expect(await restoreInto(back, await backupOf(onSqlite))).toMatchObject({ letters: 4, findings: [] });
  expect(await lettersOf(back)).toEqual(await lettersOf(onSqlite));
});
