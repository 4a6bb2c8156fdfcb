// A home in a temporary folder, on this run's database, and the `waxbell` command to use on it.

import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { inject, onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { runCli } from '../../src/app/program.ts';
import { systemClock } from '../../src/platform/clock.ts';
import { homeAt } from '../../src/platform/config/home.ts';
import { emptyDatabase } from './databases.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist', 'main.js');

/** These fork, or set V8's flags, so they always get a process of their own. */
const LONG_RUNNING = ['start', 'serve', 'doorbell', 'worker', 'verifier'];

export function onPostgres() {
  return inject('postgres') !== undefined;
}

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'waxbell-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The URL of an empty database on this run's PostgreSQL. */
export async function newDatabase() {
  return (await emptyDatabase()).url;
}

export class TestHome {
  /** Nothing is made in it until `init` or `start` runs. */
  static async create() {
    const home = TestHome.inNewFolder();
    if (onPostgres()) home.env.WAXBELL_DATABASE_URL = await newDatabase();
    return home;
  }

  /** One that has not been given a PostgreSQL database. */
  static inNewFolder() {
    const home = Object.assign(new TestHome(), homeAt(temporaryFolder()));
    home.env = { PATH: process.env.PATH, WAXBELL_HOME: home.root, WAXBELL_PORT: '0' };
    return home;
  }

  /** What a process on this home is given, with the system's clock. */
  get deps() {
    return { home: this, env: this.env, clock: systemClock, logTo: process.stderr };
  }

  read(path) {
    return readFileSync(join(this.root, path), 'utf8');
  }

  write(path, content) {
    const file = join(this.root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  /** Writes config/waxbell.yaml, from an object or as the text given. */
  configure(settings) {
    this.write('config/waxbell.yaml', typeof settings === 'string' ? settings : stringify(settings));
  }

  /** Starts a command as a real process. `stdout` and `stderr` grow as it runs, and `ended` gives its result. */
  spawn(args, { env, input = '', program = [process.execPath, MAIN], ...options } = {}) {
    const [file, ...first] = program;
    const child = spawn(file, [...first, ...args], {
      cwd: this.root,
      env: { ...this.env, ...env },
      ...options,
    });
    const run = { child, stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (chunk) => {
        run[stream] += chunk;
      });
    }
    child.stdin.on('error', () => {}).end(input);
    run.ended = once(child, 'close').then(([code]) => ({ code, stdout: run.stdout, stderr: run.stderr }));
    onTestFinished(async () => {
      child.kill();
      await run.ended;
    });
    return run;
  }

  /**
   * Runs a command to its end, in the test's process: `{code, stdout, stderr}`.
   * With an option of `spawn` besides these three, such as `program`, it runs as a real process.
   */
  async run(args, { env, input = '', cwd = this.root, ...spawnOptions } = {}) {
    if (args.some((arg) => LONG_RUNNING.includes(arg)) || Object.keys(spawnOptions).length > 0)
      return this.spawn(args, { env, input, cwd, ...spawnOptions }).ended;

    const variables = Object.entries({ ...this.env, ...env }).filter(([, value]) => value !== undefined);
    const fake = Object.assign(new EventEmitter(), {
      env: Object.fromEntries(variables),
      cwd: () => cwd,
      stdin: new PassThrough().end(input),
      stdout: new PassThrough(),
      stderr: new PassThrough(),
    });
    const output = Promise.all([text(fake.stdout), text(fake.stderr)]);
    await runCli(args, fake);
    fake.stdout.end();
    fake.stderr.end();
    const [stdout, stderr] = await output;
    return { code: fake.exitCode ?? 0, stdout, stderr };
  }

  /** Runs a command with --json, and gives its result. Throws unless it exits with `code`. */
  async json(args, { code = 0, ...options } = {}) {
    const result = await this.run([...args, '--json'], options);
    if (result.code !== code)
      throw new Error(`waxbell ${args[0]} exited with ${result.code}: ${result.stderr}`);
    return JSON.parse(result.stdout);
  }

  /** Starts `start`, `serve` or `doorbell`, and waits until it is ready. `said` is what it printed then. */
  async launch(command, options) {
    const run = this.spawn([command, '--json'], options);
    const died = run.ended.then(({ stderr }) =>
      Promise.reject(new Error(`waxbell ${command} ended: ${stderr}`)),
    );
    const [line] = await Promise.race([once(run.child.stdout, 'data'), died]);
    return Object.assign(run, { said: JSON.parse(line) });
  }
}
