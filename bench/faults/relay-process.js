// A real `serve` or `doorbell` from dist, with the injector inside. Whenever it dies it is started again.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Sites } from './writes.js';

export const MAIN = new URL('../../dist/main.js', import.meta.url);
const INJECTOR = new URL('./injector.js', import.meta.url);

export class RelayProcess {
  /** What it said when it became ready. Nothing while it is down. */
  info;
  starts = 0;
  /** The codes of the errors that SQLite itself has raised in it. */
  failures = [];
  /** Each time that it ended without the run having killed it. */
  crashes = [];
  #strikes = 0;
  #child;
  #stopping = false;
  #run;

  /** `path` names those of its transactions that are neither a send nor a mark. */
  constructor(command, path, run) {
    this.command = command;
    this.sites = new Sites(path);
    this.#run = run;
    this.#start();
  }

  get pid() {
    return this.#child.pid;
  }

  #start() {
    const child = fork(MAIN, [this.command], {
      env: this.#run.env,
      execArgv: ['--import', INJECTOR.href],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const said = [];
    createInterface({ input: child.stderr }).on('line', (line) => said.push(line) > 10 && said.shift());
    child.on('message', (message) => this.#hear(message));
    child.on('close', (code, signal) => {
      this.info = undefined;
      if (this.#stopping) return;
      if (signal !== 'SIGKILL')
        this.crashes.push(`${this.command} ended (${code ?? signal}): ${said.join('\n')}`);
      this.#start();
    });
    this.#child = child;
  }

  #hear({ injector, ...info }) {
    if (injector?.committing) this.sites.note(injector.committing);
    if (injector?.failed) this.failures.push(injector.failed);
    if (injector?.struck) this.#strikes++;
    if (injector || info.error) return;
    this.info = info;
    this.starts++;
  }

  ready() {
    return this.#run.until(`${this.command} to be ready`, () => this.info);
  }

  /** Resolves once the write has been struck, and the process is running again if that killed it. */
  async strike({ name, write, shown }, how, skip = 0) {
    await this.ready();
    const [strikes, starts] = [this.#strikes, this.starts];
    this.#child.send({ write, shown, how, skip });
    const done = how.startsWith('killed') ? () => this.starts > starts : () => this.#strikes > strikes;
    await this.#run.until(`${name} to be ${how}`, done);
  }

  async kill() {
    const { starts } = this;
    this.#child.kill('SIGKILL');
    await this.#run.until(`${this.command} to start again`, () => this.starts > starts);
  }

  async stop() {
    this.#stopping = true;
    if (this.#child.kill('SIGKILL')) await once(this.#child, 'close');
  }
}
