// node bench/workers.js [sqlite] [postgres]: how soon an idle worker starts a task, and whether many workers
// drain a queue with no task run twice. Exits with 1 if a bar is missed. docs/internals/performance.md has the method.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, statSync, watch, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { callRelay } from '../dist/http/rest/client.js';
import { createTask, getBoardState, getTask } from '../dist/teamwork/board/tools.js';
import { startPostgres } from '../test/support/postgres.js';
import { BenchRelay, MAIN } from './speed/bench-relay.js';
import { median, quantile, timed } from './speed/timing.js';

const STARTS = 100;
const WORKERS = 20;
const TASKS = 2000;
const TIMEOUT_MS = 15 * 60_000;

/** Appends the task, which is one line, to a file that all workers share. */
const COMMAND = ['sh', '-c', 'read -r task; printf "%s\\n" "$task" >> ../started'];

class Deployment {
  #site;
  #url;
  #workers = [];

  /** Runs `work` with a relay, a leader, and workers' keys. */
  static with(settings, work) {
    return BenchRelay.with(
      { settings, agents: ['leader'], profile: { toolsets: ['board'] } },
      async (site) => {
        const deployment = new Deployment(site, (await site.launch('serve')).url);
        return work(deployment).finally(() => deployment.stopWorkers());
      },
    );
  }

  constructor(site, url) {
    this.#site = site;
    this.#url = url;
    this.startedFile = join(site.home.root, 'started');
    writeFileSync(this.startedFile, '');
  }

  callAsLeader(tool, args = {}) {
    return callRelay({ url: this.#url, key: this.#site.keys.leader }, tool, args);
  }

  /** Resolves when it has registered. Each works in a git repository, which it has to look at for every task. */
  async addWorker(name) {
    await this.#site.addAgent(name, { toolsets: ['board', 'worker'] });
    const cwd = join(this.#site.home.root, name);
    mkdirSync(cwd);
    execFileSync('git', ['init', '--quiet'], { cwd, stdio: 'ignore' });
    const access = { WAXBELL_URL: this.#url, WAXBELL_KEY: this.#site.keys[name], WAXBELL_LOG_LEVEL: 'warn' };
    const child = spawn(process.execPath, [MAIN, 'worker', '--accept-from', 'leader', '--', ...COMMAND], {
      cwd,
      env: { PATH: process.env.PATH, ...access },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    const ended = once(child, 'close');
    this.#workers.push({ child, ended });
    const failed = ended.then(() => Promise.reject(new Error(`${name} did not start.`)));
    await Promise.race([once(child.stdout, 'data'), failed]);
  }

  /** Resolves when no task is waiting or running, or at the timeout. */
  async idle(everyMs) {
    const since = performance.now();
    for (;;) {
      await sleep(everyMs);
      const { counts } = await this.callAsLeader(getBoardState);
      if (counts.todo + counts.doing === 0 || performance.now() - since > TIMEOUT_MS) return;
    }
  }

  stopWorkers() {
    for (const { child } of this.#workers) child.kill();
    return Promise.all(this.#workers.map(({ ended }) => ended));
  }
}

async function idleStart(deployment) {
  await deployment.addWorker('worker');
  const times = [];
  for (let round = 0; round < STARTS; round++) {
    await deployment.idle(300);
    const watcher = watch(deployment.startedFile);
    const { size } = statSync(deployment.startedFile);
    const started = once(watcher, 'change', { signal: AbortSignal.timeout(60_000) });
    times.push(
      await timed(() =>
        Promise.all([deployment.callAsLeader(createTask, { title: `Task ${round}` }), started]),
      ),
    );
    watcher.close();
    if (statSync(deployment.startedFile).size === size)
      throw new Error('The command did not write its line.');
  }
  report('From create_task to the command, median', median(times), 'ms');
  report(`  95th percentile of ${STARTS}`, quantile(times, 0.95), 'ms', 250);
  report('  slowest', Math.max(...times), 'ms');
}

async function drain(deployment) {
  const ids = [];
  for (let number = 0; number < TASKS; number++)
    ids.push((await deployment.callAsLeader(createTask, { title: `Task ${number}` })).id);
  const ms = await timed(async () => {
    await Promise.all(
      Array.from({ length: WORKERS }, (_, number) => deployment.addWorker(`worker-${number}`)),
    );
    await deployment.idle(500);
  });

  const started = readFileSync(deployment.startedFile, 'utf8').split('\n').slice(0, -1);
  const tasks = [];
  for (const id of ids) tasks.push(await deployment.callAsLeader(getTask, { id }));
  const claimedTwice = tasks.filter(({ runs }) => runs.length > 1);
  const undone = tasks.filter(({ status, receipts }) => status !== 'done' || receipts.length !== 1);
  const distinct = new Set(started.map((line) => JSON.parse(line).id));
  report(`${WORKERS} workers start, and drain ${TASKS} tasks`, ms / 1000, 's');
  report('  workers that got a task', new Set(tasks.map(({ runs }) => runs[0]?.agent)).size, '');
  report("  claimed twice, by the relay's record", claimedTwice.length, '', 0);
  report("  run twice, by the commands' own record", started.length - distinct.size, '', 0);
  report('  never run, or not done with one receipt', Math.max(TASKS - distinct.size, undone.length), '', 0);
}

function report(what, value, unit, atMost) {
  const missed = value > atMost;
  const verdict = atMost === undefined ? '' : `${missed ? 'MISSED' : 'met'}: at most ${atMost}`;
  console.log(`${what.padEnd(48)}${value.toFixed(0).padStart(6)} ${unit.padEnd(4)}${verdict}`.trimEnd());
  if (missed) process.exitCode = 1;
}

const DATABASES = {
  sqlite: (part) => Deployment.with({}, part),
  async postgres(part) {
    const { url, remove } = await startPostgres({ durable: true });
    await Deployment.with({ database_url: `${url}/postgres` }, part).finally(remove);
  },
};

const named = process.argv.slice(2);
if (!named.every((name) => name in DATABASES)) {
  console.error(`The databases are: ${Object.keys(DATABASES).join(', ')}.`);
  process.exit(2);
}
console.log(`Node.js ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of named.length > 0 ? named : Object.keys(DATABASES)) {
  console.log(`\n# ${name}`);
  for (const part of [idleStart, drain]) await DATABASES[name](part);
}
