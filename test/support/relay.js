// A whole relay inside the test's process, on a manual clock. `serve`, the doorbell and the owner each
// have their own connection to the database, as they do when they are processes.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { startDoorbell } from '../../src/app/doorbell.ts';
import { openRelay } from '../../src/app/relay.ts';
import { startServe } from '../../src/app/serve.ts';
import { createClient } from '../../src/index.ts';
import { SECOND } from '../../src/platform/clock.ts';
import { readSources } from '../../src/platform/config/sources.ts';
import { readActivity } from '../../src/relay/access/activity.ts';
import { addAgent } from '../../src/relay/access/agents.ts';
import { settle } from './chores.js';
import { ManualClock, recently } from './clock.js';
import { createHomeToSeed, seedHome } from './seeded-home.js';

/** Options for the owner's functions in src/relay/access. */
export const LISTED = { allowlist: true };
export const UNLISTED = { allowlist: false };

/** `agents` maps names to profiles. The doorbell runs if the settings have bells, unless told not to. */
export async function startRelay({
  settings = {},
  agents = { muse: {}, grok: {}, chatgpt: {} },
  doorbell = 'doorbells' in settings,
  now = recently(),
} = {}) {
  const { home, database } = await createHomeToSeed();
  const relay = new TestRelay(home, new ManualClock(now));
  onTestFinished(() => relay.stop());
  await seedHome(relay, { database, settings, agents });
  relay.owner = await openRelay('owner', relay.deps);
  await relay.startServe();
  if (doorbell) await relay.startDoorbell();
  return relay;
}

export class TestRelay {
  /** By agent: `{key, key_id}`. */
  keys = {};
  /** Every log line of every process. */
  logs = [];
  settle = settle;
  #running = { serve: [], doorbell: [] };

  constructor(home, clock) {
    this.home = home;
    this.clock = clock;
    const env = { ...home.env, WAXBELL_LOG_LEVEL: 'debug' };
    this.deps = { home, env, clock, logTo: { write: (line) => this.logs.push(line) } };
  }

  async addAgent(name, profile = {}, options = LISTED) {
    this.keys[name] = await addAgent(this.owner, name, profile, options);
  }

  /** The library's client, for an agent or with a key of its own. A refusal rejects. */
  as(agent) {
    const client = () => createClient({ url: this.url, key: this.keys[agent]?.key ?? agent });
    // Looked up on each call, since a restart moves the port.
    const methods = Object.keys(client()).map((name) => [name, (...args) => client()[name](...args)]);
    return Object.fromEntries(methods);
  }

  /** Starts one more `serve`, which `url` then names. */
  async startServe() {
    this.serve = await startServe(this.deps);
    this.url = this.serve.url;
    this.#running.serve.push(this.serve);
    return this.serve;
  }

  async startDoorbell() {
    this.#running.doorbell.push(await startDoorbell(this.deps));
  }

  stopServe() {
    return Promise.all(this.#running.serve.splice(0).map(({ stop }) => stop()));
  }

  stopDoorbell() {
    return Promise.all(this.#running.doorbell.splice(0).map(({ stop }) => stop()));
  }

  /** Changes the settings under what runs, and lets it take them up. */
  async reconfigure(settings) {
    if (settings) this.home.configure(settings);
    await this.advance(SECOND);
    this.owner.settings.reload(readSources(this.home));
  }

  /** Restarts what runs, with new settings if they are given. */
  async restart(settings) {
    const hadDoorbell = this.#running.doorbell.length > 0;
    await this.stop();
    if (settings) this.home.configure(settings);
    this.owner = await openRelay('owner', this.deps);
    await this.startServe();
    if (hadDoorbell) await this.startDoorbell();
  }

  async stop() {
    await Promise.all([this.stopServe(), this.stopDoorbell()]);
    await this.owner?.store.close();
    this.owner = undefined;
  }

  /** Lets what is due now be done, moves the clock, and lets what is then due be done. */
  async advance(ms) {
    await settle();
    this.clock.advance(ms);
    await settle();
  }

  /** Changes the database behind the relay's back. */
  edit(change) {
    return this.owner.store.write(({ db }) => change(db).execute());
  }

  rows(table) {
    return this.owner.store.db.selectFrom(table).selectAll().execute();
  }

  /** The stored alerts of a type, oldest first, as a webhook would get them. */
  async alerts(type) {
    const alerts = await this.owner.store.db
      .selectFrom('alerts')
      .selectAll()
      .where('type', '=', type)
      .orderBy('id')
      .execute();
    return alerts.map(({ text, data }) => ({ type, text, ...JSON.parse(data) }));
  }

  async activity(filter = {}) {
    const events = [];
    for await (const event of readActivity(this.owner.store.db, filter)) events.push(event);
    return events;
  }

  /** All that the relay has kept or logged: every row, every byte of every file in the home, and the logs. */
  async everythingKept() {
    const tables = await this.owner.store.db.introspection.getTables();
    const rows = await Promise.all(tables.map(({ name }) => this.rows(name)));
    const files = readdirSync(this.home.root, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    // Closing a file in this process would drop the locks that SQLite holds on it, so another process reads them.
    const { stdout } = await this.home.run(
      files.map(({ parentPath, name }) => join(parentPath, name)),
      { program: ['cat'] },
    );
    return [JSON.stringify(rows), stdout, ...this.logs].join('\n');
  }
}

/** What a call was refused with, as `{code, message, ...}`. Throws if it was not refused. */
export function refusalOf(call) {
  return call.then(
    (result) => Promise.reject(new Error(`Expected a refusal, and got ${JSON.stringify(result)}`)),
    (error) => error.toJSON().error,
  );
}
