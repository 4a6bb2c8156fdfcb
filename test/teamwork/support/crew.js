// A relay with a leader, and workers and verifiers for it: as processes, or as loops inside the test's own.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { openRelay } from '../../../src/app/relay.ts';
import { systemClock } from '../../../src/platform/clock.ts';
import { createLog } from '../../../src/platform/log.ts';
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

/** Leases are about real time, so this relay runs on the real clock. It keeps its port through a restart. */
export async function startCrew(settings = {}, { serve = 'here' } = {}) {
  const { home, database } = await createHomeToSeed();
  Object.assign(home.env, { WAXBELL_PORT: String(await freePort()), WAXBELL_CONSOLE_PORT: '0' });
  const relay = new TestRelay(home, systemClock);
  onTestFinished(() => relay.stop());
  await seedHome(relay, { database, settings, agents: AGENTS });
  relay.owner = await openRelay('owner', relay.surroundings);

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
    const look = async () => {
      const task = await this.leader.getTask({ id });
      if (!fits(task)) throw new Error(`The task is still ${JSON.stringify(task, null, 1)}`);
      return task;
    };
    return vi.waitFor(look, { timeout: 40_000, interval: 200 });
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
    const folder = join(TMPDIR, `waxbell-checks-${process.getuid()}`);
    return Object.assign(this.#spawn(agent, args, { cwd, env: { TMPDIR, ...env }, ...options }), {
      checkouts: () => readdirSync(folder).map((name) => join(folder, name)),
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
  loop(command, { url = this.relay.url, offer, cwd = temporaryFolder(), timeoutMs } = {}) {
    const [stopping, logs] = [new AbortController(), []];
    const loop = { cwd, logs };
    loop.ended = runWorker(
      {
        connection: { url, key: this.relay.keys.builder.key },
        offer: { accept_from: ['leader'], ...offer },
        job: { command, cwd, env: ENV, timeoutMs },
        log: createLog('worker', 'info', { write: (line) => logs.push(JSON.parse(line)) }),
        ready: (registration) => Object.assign(loop, registration),
      },
      stopping.signal,
    ).catch((error) => error);
    loop.stop = () => {
      stopping.abort();
      return loop.ended;
    };
    onTestFinished(loop.stop);
    return loop;
  }
}
