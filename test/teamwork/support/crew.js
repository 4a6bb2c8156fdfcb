// A relay with a leader, and workers and verifiers for it: as processes, or as loops inside the test's own.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { openRelay } from '../../../src/app/relay.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { createLog } from '../../../src/platform/log.ts';
import { runVerifier } from '../../../src/teamwork/delegation/verifier/verifier.ts';
import { runWorker } from '../../../src/teamwork/delegation/worker/worker.ts';
import { temporaryFolder } from '../../support/home.js';
import { freePort } from '../../support/ports.js';
import { TestRelay } from '../../support/relay.js';
import { createHomeToSeed, seedHome } from '../../support/seeded-home.js';
import { BOARD, boardClient, VERIFIER, WORKER } from './board.js';
import { ENV } from './git.js';

const AGENTS = {
  leader: BOARD,
  builder: { ...WORKER, vendor: 'anthropic' },
  mason: WORKER,
  checker: { ...VERIFIER, vendor: 'openai' },
};

const SPEED = 25;

/** The default clock of a loop. Its pauses, retries and reports come this many times sooner. */
const fastClock = {
  now: () => performance.now() * SPEED,
  sleep: (ms, signal) => systemClock.sleep(ms / SPEED, signal),
};

/** Git dates commits by the system clock, so by default the relay uses it too. It keeps its port through a restart. */
export async function startCrew(settings = {}, { serve = 'here', clock = systemClock } = {}) {
  const { home, database } = await createHomeToSeed();
  Object.assign(home.env, { WAXBELL_PORT: String(await freePort()), WAXBELL_CONSOLE_PORT: '0' });
  const relay = new TestRelay(home, clock);
  onTestFinished(() => relay.stop());
  await seedHome(relay, { database, settings, agents: AGENTS });
  relay.owner = await openRelay('owner', relay.deps);

  const crew = new Crew(relay);
  if (serve === 'here') await relay.startServe();
  else await crew.launchServe();
  return crew;
}

class Crew {
  constructor(relay) {
    this.relay = relay;
    this.leader = boardClient(relay, 'leader');
  }

  async launchServe() {
    this.serve = await this.relay.home.launch('serve');
    this.relay.url = this.serve.said.url;
  }

  /** The task's record, once it fits `wanted`: a status, or a function of the record. */
  until(id, wanted) {
    const fits = typeof wanted === 'string' ? ({ status }) => status === wanted : wanted;
    const read = async () => {
      const task = await this.leader.getTask({ id });
      if (!fits(task)) throw new Error(`The task is still ${JSON.stringify(task, null, 1)}`);
      return task;
    };
    return vi.waitFor(read, { timeout: 40_000, interval: 25 });
  }

  /** `waxbell worker`, with no home. */
  worker(agent, command, { cwd = temporaryFolder(), flags = [], ...options } = {}) {
    const args = ['worker', '--accept-from', ' @Leader', ...flags, '--', ...command];
    return this.#spawn(agent, args, { cwd, ...options });
  }

  /** `waxbell verifier`, with no home. `checkouts()` lists the folders of the checks that it is running. */
  verifier(projects, { agent = 'checker', env, prepare, ...options } = {}) {
    const [cwd, TMPDIR] = [temporaryFolder(), temporaryFolder()];
    writeFileSync(join(cwd, 'verifier.yaml'), stringify({ projects }));
    prepare?.(cwd, TMPDIR);
    const args = ['verifier', '--settings', 'verifier.yaml'];
    return Object.assign(this.#spawn(agent, args, { cwd, env: { TMPDIR, ...env }, ...options }), {
      checkouts: () => checkoutsIn(TMPDIR),
    });
  }

  #spawn(agent, args, { env, ...options }) {
    const { home, url, keys } = this.relay;
    const homeless = Object.fromEntries(Object.keys(home.env).map((name) => [name, undefined]));
    const access = { WAXBELL_URL: url, WAXBELL_KEY: keys[agent].key };
    const run = home.spawn(args, { ...options, env: { ...homeless, ...ENV, ...access, ...env } });
    return Object.assign(run, { cwd: options.cwd });
  }

  /** The worker's loop in this process. */
  loop(command, { offer, cwd = temporaryFolder(), timeoutMs, ...options } = {}) {
    const job = { command, cwd, env: ENV, timeoutMs };
    const more = { offer: { accept_from: ['leader'], ...offer }, job };
    return Object.assign(this.#startLoop(runWorker, 'builder', more, options), { cwd });
  }

  /** The verifier's loop in this process, for the project `shop`. */
  verifierLoop(repository, command, options = {}) {
    const TMPDIR = temporaryFolder();
    vi.stubEnv('TMPDIR', TMPDIR);
    onTestFinished(() => vi.unstubAllEnvs());
    const projects = new Map([['shop', { repository, commands: { verify: command }, timeoutSeconds: 600 }]]);
    const loop = this.#startLoop(runVerifier, 'checker', { projects, env: ENV }, options);
    return Object.assign(loop, { checkouts: () => checkoutsIn(TMPDIR) });
  }

  #startLoop(run, agent, more, { url = this.relay.url, clock = fastClock }) {
    const [stopping, logs] = [new AbortController(), []];
    const options = {
      connection: { url, key: this.relay.keys[agent].key },
      clock,
      log: createLog(agent, 'info', { write: (line) => logs.push(JSON.parse(line)) }),
      ready: (registration) => Object.assign(loop, registration),
    };
    const ended = run({ ...options, ...more }, stopping.signal).catch((error) => error);
    const stop = () => {
      stopping.abort();
      return ended;
    };
    const loop = { logs, ended, stop };
    onTestFinished(stop);
    return loop;
  }
}

function checkoutsIn(temporary) {
  const folder = join(temporary, `waxbell-checks-${process.getuid()}`);
  return readdirSync(folder).map((name) => join(folder, name));
}
