// All that a run breaks: a home, its database, `serve` and `doorbell`, and a proxy before each server.
//
//   load ─▶ proxy ─▶ serve ─▶ proxy ─▶ PostgreSQL ◀─ the same proxy ◀─ doorbell ─▶ bells

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { initHome } from '../../dist/app/init.js';
import { openRelay } from '../../dist/app/relay.js';
import { systemClock } from '../../dist/platform/clock.js';
import { homeAt } from '../../dist/platform/config/home.js';
import { LEASE_MS } from '../../dist/platform/store/leases.js';
import { addAgent } from '../../dist/relay/access/agents.js';
import { startPostgres } from '../../test/support/postgres.js';
import { QUOTAS, SLEEPERS, TALKERS } from './agents.js';
import { Bells } from './bells.js';
import { TcpProxy } from './proxy.js';
import { RelayProcess } from './relay-process.js';

/** Threads are quieted early, so that the alert which a send can raise is among its writes. */
const GATE = { requests_per_minute: 0, thread_letters_per_day: 2 };

export class Deployment {
  keys = new Map();
  quotas = new Map();
  #owner;
  #undo = [];

  constructor(until) {
    this.until = until;
  }

  async build(database) {
    this.home = homeAt(mkdtempSync(join(tmpdir(), 'waxbell-faults-')));
    this.#undo.push(() => rmSync(this.home.root, { recursive: true, force: true }));
    this.env = { PATH: process.env.PATH, WAXBELL_HOME: this.home.root, WAXBELL_PORT: '0' };
    const proxied = database === 'postgres' ? await this.#startPostgres() : {};

    this.bells = await Bells.start((box) => this.#lastSeqIn(box));
    this.#undo.push(() => this.bells.close());
    await this.#makeHome();
    await this.addAgents(QUOTAS);

    const run = { env: { ...this.env, ...proxied }, until: this.until };
    this.serve = new RelayProcess('serve', 'other', run);
    this.doorbell = new RelayProcess('doorbell', 'ring', run);
    this.#undo.push(() => Promise.all([this.serve.stop(), this.doorbell.stop()]));
    this.httpProxy = await TcpProxy.start(() => this.serve.info && new URL(this.serve.info.url).port);
    this.#undo.push(() => this.httpProxy.close());
    this.url = `http://127.0.0.1:${this.httpProxy.port}`;
    await Promise.all([this.serve.ready(), this.doorbell.ready()]);
  }

  /** Gives the environment that leads to it through the proxy. The run's own connections go straight. */
  async #startPostgres() {
    // So a crash loses the last commits, unless the relay itself has asked to wait for each.
    this.postgres = await startPostgres({ settings: { synchronous_commit: 'off' } });
    this.#undo.push(() => this.postgres.remove());
    this.databaseProxy = await TcpProxy.start(() => this.postgres.port);
    this.#undo.push(() => this.databaseProxy.close());
    const url = new URL('/postgres', this.postgres.url);
    this.env.WAXBELL_DATABASE_URL = url.href;
    url.port = this.databaseProxy.port;
    return { WAXBELL_DATABASE_URL: url.href };
  }

  async #makeHome() {
    const { home, env } = this;
    const doorbells = this.bells.settingsFor([...TALKERS, ...SLEEPERS]);
    mkdirSync(home.config);
    writeFileSync(home.settingsFile, stringify({ gate: GATE, doorbells }));
    const deps = { home, env, clock: systemClock, logTo: process.stderr };
    await initHome(deps);

    this.#owner = await openRelay('faults', deps);
    this.store = this.#owner.store;
    this.#undo.push(() => this.store.close());
  }

  async addAgents(quotas) {
    for (const [name, sends_per_hour] of quotas) {
      const { key } = await addAgent(this.#owner, name, { sends_per_hour }, { allowlist: true });
      this.keys.set(name, key);
      this.quotas.set(name, sends_per_hour);
    }
  }

  async #lastSeqIn(box) {
    const query = this.store.db.selectFrom('letters').select('seq').where('box', '=', box);
    return (await this.retryQuery(() => query.orderBy('seq', 'desc').limit(1).executeTakeFirst()))?.seq ?? 0;
  }

  /** The run's own queries meet the outages that it causes. */
  async retryQuery(query) {
    let result;
    await this.until('the database to answer', async () => {
      [result] = await Promise.allSettled([query()]);
      return result.status === 'fulfilled';
    });
    return result.value;
  }

  /** A fault can strand a bell's lease. Rather than wait for it to lapse, the run makes it that much older. */
  ageLeases() {
    const age = ({ db }) =>
      db
        .updateTable('leases')
        .set((eb) => ({ expires_at: eb('expires_at', '-', LEASE_MS) }))
        .where('name', 'like', 'bell:%')
        .execute();
    return this.retryQuery(() => this.store.write(age));
  }

  async clear() {
    for (const undo of this.#undo.reverse()) await undo();
  }
}
