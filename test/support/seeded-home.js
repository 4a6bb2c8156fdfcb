// Gives a test's home what `init` and `agent add` make. They really run for the first home of each kind,
// and later homes of that kind get a copy of the outcome: the same files, rows and log lines.

import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openContext } from '../../src/app/context.ts';
import { allMigrations } from '../../src/app/features.ts';
import { initHome } from '../../src/app/init.ts';
import { openRelay } from '../../src/app/relay.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { migratedDatabase } from './databases.js';
import { onPostgres, TestHome } from './home.js';

const SETTINGS_FILE = join('config', 'waxbell.yaml');

const originals = new Map();
/** Two relays in one test must not have the same keys. */
const inThisTest = new Set();

/** A test may stand in for a later release, by adding a migration. */
const schema = async () => (await allMigrations()).map(({ name }) => name).join();

/** On PostgreSQL it has a `database` with tables already. */
export async function createHomeToSeed() {
  const home = TestHome.inNewFolder();
  if (!onPostgres()) return { home };
  const database = await migratedDatabase(await schema(), async (url) => {
    const env = { WAXBELL_DATABASE_URL: url };
    const { store } = await openContext('test', { home, env, clock: systemClock, logTo: process.stderr });
    await store.close();
  });
  home.env.WAXBELL_DATABASE_URL = database.url;
  return { home, database };
}

export async function seedHome(relay, { database, settings, agents }) {
  relay.home.configure(settings);
  const kind = JSON.stringify([
    await schema(),
    relay.clock.now(),
    agents,
    settingsThatAffectAgents(settings),
  ]);
  const original = inThisTest.has(kind) ? undefined : originals.get(kind);
  inThisTest.add(kind);
  onTestFinished(() => inThisTest.delete(kind));
  if (original) await copy(original, relay, database);
  else originals.set(kind, await makeOriginal(relay, database, agents));
}

/** These sections differ in each test, by the ports of its stand-ins, and adding an agent reads none of them. */
function settingsThatAffectAgents(settings) {
  if (typeof settings === 'string') return settings;
  return { ...settings, doorbells: undefined, alerts: undefined, rooms: undefined };
}

async function makeOriginal(relay, database, agents) {
  await initHome(relay.deps);
  relay.owner = await openRelay('owner', relay.deps);
  for (const [name, profile] of Object.entries(agents)) await relay.addAgent(name, profile);
  // SQLite's file is whole, and safe to read, only once it is closed.
  await relay.stop();
  const { keys, logs } = structuredClone({ keys: relay.keys, logs: relay.logs });
  return { keys, logs, entries: entriesOf(relay.home.root), rows: await database?.dump() };
}

function entriesOf(root) {
  const names = readdirSync(root, { recursive: true }).filter((name) => name !== SETTINGS_FILE);
  return names.sort().map((name) => {
    const stats = statSync(join(root, name));
    return { name, mode: stats.mode, content: stats.isFile() ? readFileSync(join(root, name)) : undefined };
  });
}

async function copy({ keys, logs, entries, rows }, relay, database) {
  for (const { name, mode, content } of entries) {
    const path = join(relay.home.root, name);
    if (content) writeFileSync(path, content, { mode });
    else mkdirSync(path, { mode, recursive: true });
  }
  await database?.load(rows);
  relay.keys = structuredClone(keys);
  relay.logs.push(...logs);
}
