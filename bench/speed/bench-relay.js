// A home in a temporary folder, and real processes on it. Limits are raised, and none is switched off.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stringify } from 'yaml';
import { initHome } from '../../dist/app/init.js';
import { openRelay } from '../../dist/app/relay.js';
import { MALLOC_SETTINGS, NODE_FLAGS } from '../../dist/app/supervisor.js';
import { systemClock } from '../../dist/platform/clock.js';
import { homeAt } from '../../dist/platform/config/home.js';
import { addAgent } from '../../dist/relay/access/agents.js';
import { createConsoleLink } from '../../dist/relay/access/credentials/console-sign-ins.js';
import { SENDERS } from './letters.js';

export const MAIN = fileURLToPath(new URL('../../dist/main.js', import.meta.url));

const GATE = { sends_per_hour: 1e8, requests_per_minute: 1e8, max_unread_mb: 1e5 };

export class BenchRelay {
  keys = {};
  #children = [];

  /** Runs `work`, and then stops the processes and removes the home. */
  static async with({ settings = {}, agents = SENDERS, profile = {} }, work) {
    const site = new BenchRelay(settings);
    try {
      const deps = { home: site.home, env: site.env, clock: systemClock, logTo: process.stderr };
      await initHome(deps);
      site.owner = await openRelay('bench', deps);
      for (const name of agents) await site.addAgent(name, profile);
      return await work(site);
    } finally {
      await site.#clear();
    }
  }

  constructor(settings) {
    this.home = homeAt(mkdtempSync(join(tmpdir(), 'waxbell-bench-')));
    this.env = {
      PATH: process.env.PATH,
      WAXBELL_HOME: this.home.root,
      WAXBELL_PORT: '0',
      ...MALLOC_SETTINGS,
    };
    mkdirSync(this.home.config);
    writeFileSync(this.home.settingsFile, stringify({ gate: GATE, log_level: 'error', ...settings }));
  }

  async addAgent(name, profile) {
    this.keys[name] = (await addAgent(this.owner, name, profile, { allowlist: true })).key;
  }

  /** Signs in to the console, and gives a function that gets one of its pages. */
  async signIn(privateUrl) {
    const entered = await fetch((await createConsoleLink(this.owner, privateUrl)).url, {
      redirect: 'manual',
    });
    const cookie = entered.headers.get('set-cookie').split(';')[0];
    const basePath = entered.headers.get('location').slice(0, -1);
    return async (path) => {
      const answer = await fetch(privateUrl + basePath + path, { headers: { cookie } });
      if (!answer.ok) throw new Error(`${path} answered ${answer.status}`);
      return answer.text();
    };
  }

  /** Starts `serve` or `doorbell`, and gives its `pid` and its ready message. */
  launch(command) {
    return this.fork(MAIN, [command]);
  }

  async fork(module, args) {
    const child = fork(module, args, {
      env: this.env,
      execArgv: NODE_FLAGS,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const ended = once(child, 'close');
    this.#children.push({ child, ended });
    const [ready] = await Promise.race([once(child, 'message'), ended]);
    if (!ready || typeof ready === 'number' || ready.error)
      throw new Error(`${args} did not start: ${JSON.stringify(ready)}`);
    return { pid: child.pid, ...ready };
  }

  async #clear() {
    for (const { child } of this.#children) child.kill();
    await Promise.all(this.#children.map(({ ended }) => ended));
    await this.owner?.store.close();
    rmSync(this.home.root, { recursive: true, force: true });
  }
}

/** In MB, by the kernel's count: `VmRSS` is what is resident now. */
export function memoryOf(pid, field = 'VmRSS') {
  const [, kB] = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
  return (kB * 1024) / 1e6;
}

/** Processor time so far in ms, user and system together. The kernel counts it in hundredths of a second. */
export function cpuTimeOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  return 10 * (Number(fields[11]) + Number(fields[12]));
}
