// Backups of a test's relay, homes to restore them into, and files that are rewritten line by line.

import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { createBackup } from '../../src/app/backup/backup.ts';
import { restoreBackup } from '../../src/app/backup/restore.ts';
import { openRelay } from '../../src/app/relay.ts';
import { ManualClock } from './clock.js';
import { TestHome, temporaryFolder } from './home.js';
import { startRelay, TestRelay } from './relay.js';

export const BODIES = ['สวัสดี 🔔 cafe\u0301\r\n', 'a NUL \0, a line end \u2028 and a quote \' " \\', 'Third.'];

export const send = (relay, body = 'Hello') => relay.as('muse').sendLetter({ to: 'grok', body });

/** grok has a letter with each of `BODIES`. */
export async function relayWithMail(options) {
  const relay = await startRelay({ agents: { muse: { sends_per_hour: 1000 }, grok: {} }, ...options });
  relay.letters = [];
  for (const body of BODIES) relay.letters.push(await send(relay, body));
  return relay;
}

export const newFile = () => join(temporaryFolder(), 'waxbell.backup.gz');

/** The path of a new backup. */
export async function backupOf({ deps }, options = { withKeys: true }) {
  return (await createBackup(deps, newFile(), options)).file;
}

/** A relay that is not running, in a home with nothing in it but the named folders of `relay`'s. */
export async function relayToRestoreInto(relay, ...folders) {
  const place = await emptyRelay(relay.clock.now());
  for (const folder of folders) cpSync(relay.home[folder], place.home[folder], { recursive: true });
  return Object.assign(place, { keys: relay.keys });
}

export async function emptyRelay(now) {
  const place = new TestRelay(await TestHome.create(), new ManualClock(now));
  onTestFinished(() => place.stop());
  return place;
}

/** Restores, and opens the relay as its owner. `findings` are the audit's. */
export async function restoreInto(place, file, options) {
  const { drift, ...restored } = await restoreBackup(place.deps, file, options);
  place.owner = await openRelay('owner', place.deps);
  return { ...restored, findings: drift.map(({ finding }) => finding) };
}

/** Stops the relay and takes its database away. All else in the home stays. */
export async function loseDatabase(relay) {
  const tables = await relay.owner.store.db.introspection.getTables();
  await relay.stopServe();
  for (const { name } of tables) await relay.edit((db) => db.schema.dropTable(name));
  await relay.stop();
}

/** Every row of every table in the database, whoever made it, in an order that is the same everywhere. */
export async function everyRow(db) {
  const sorted = async (name) =>
    (await db.selectFrom(name).selectAll().execute()).map((row) => JSON.stringify(row)).sort();
  const tables = await db.introspection.getTables();
  return Object.fromEntries(await Promise.all(tables.map(async ({ name }) => [name, await sorted(name)])));
}

/** The text of each file in the folder and below it, by path. */
export function filesIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'utf8')]));
}

export const textOf = (file) => gunzipSync(readFileSync(file)).toString();

export function fileWith(bytes) {
  const file = newFile();
  writeFileSync(file, bytes);
  return file;
}

/** A backup as `{header, tables: [{table, columns, rows}]}`, read as docs/reference/backup.md describes it. */
export function contentsOf(file) {
  const [header, ...records] = textOf(file).trimEnd().split('\n').slice(0, -1).map(JSON.parse);
  const tables = [];
  for (const record of records) {
    if (Array.isArray(record)) tables.at(-1).rows.push(record);
    else tables.push({ ...record, rows: [] });
  }
  return { header, tables, table: (name) => tables.find(({ table }) => table === name) };
}

/** A copy whose contents `change` has altered, with a checksum that fits. */
export function rewritten(file, change) {
  const contents = contentsOf(file);
  change(contents);
  const records = [contents.header, ...contents.tables.flatMap(({ rows, ...heading }) => [heading, ...rows])];
  const text = records.map((record) => `${JSON.stringify(record)}\n`).join('');
  const sha256 = createHash('sha256').update(text).digest('base64url');
  return fileWith(gzipSync(`${text}${JSON.stringify({ sha256 })}\n`));
}
