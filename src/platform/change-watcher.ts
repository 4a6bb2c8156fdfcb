// Long polling: a tool call waits for something in the database to change. A waiting call holds no
// connection and makes no query of its own, so thousands can wait at once.

import { withAbort } from './abort.ts';
import type { Chore } from './chores/chore.ts';
import { SECOND } from './clock.ts';
import type { Context } from './context.ts';
import type { HintTopic } from './store/store.ts';
import type { ToolCall } from './tools/tool.ts';

export interface ChangeSource {
  /** The name of the chore, for the log. */
  name: string;
  topic: HintTopic;
  /**
   * Reads, in one query, a version for each key that changes whenever the key's data does. Without this, every waiter
   * is woken by every hint on the topic, and once a second.
   */
  readVersions?(keys: string[]): Promise<Map<string, number>>;
}

export interface WaitOptions<Result> {
  /** What is waited on, if the source has versions. */
  key?: string;
  /** Returns undefined to go on waiting. */
  attempt(): Promise<Result | undefined>;
  /** A read-only check, run before each retry. Provide it if `attempt` writes, so that an idle wait causes no writes. */
  isWorthTrying?(): Promise<boolean>;
}

interface Waiter {
  key: string;
  version: number | undefined;
  changed: AbortController;
}

export class ChangeWatcher {
  readonly #context: Context;
  readonly #source: ChangeSource;
  readonly #waiters = new Set<Waiter>();
  #stopped = false;

  constructor(context: Context, source: ChangeSource) {
    this.#context = context;
    this.#source = source;
  }

  /** Once the relay is stopping, `until` no longer waits. */
  get stopped(): boolean {
    return this.#stopped;
  }

  /**
   * Attempts now and after each change, until there is a result, the time is up, the caller disconnects or
   * the relay stops. The caller's credential is checked again before each later attempt.
   */
  async until<Result>(
    call: Pick<ToolCall, 'signal' | 'recheckAccess'>,
    seconds: number,
    { key = '', attempt, isWorthTrying = async () => true }: WaitOptions<Result>,
  ): Promise<Result | undefined> {
    const { clock } = this.#context;
    const deadline = clock.now() + seconds * SECOND;
    const retry = async () => {
      if (!(await isWorthTrying())) return undefined;
      await call.recheckAccess();
      return attempt();
    };
    for (let next = attempt; ; next = retry) {
      // Registered before the attempt, so that a change during it is not missed.
      const version = (await this.#source.readVersions?.([key]))?.get(key);
      const waiter = { key, version, changed: new AbortController() };
      this.#waiters.add(waiter);
      try {
        const result = await next();
        if (result !== undefined || this.#stopped) return result;
        const changed = waiter.changed.signal;
        await withAbort({ signals: [changed, call.signal] }, (signal) =>
          clock.sleep(deadline - clock.now(), signal),
        );
        if (!changed.aborted || this.#stopped || call.signal.aborted || clock.now() >= deadline)
          return undefined;
      } finally {
        this.#waiters.delete(waiter);
      }
    }
  }

  /** Must run for anyone to be woken. It also polls, since a hint can be lost and some changes send none. */
  chore(): Chore {
    const { name, topic } = this.#source;
    return {
      name,
      pauseMs: SECOND,
      triggeredBy: (trigger) => this.#context.store.onHint(topic, () => this.#waiters.size > 0 && trigger()),
      run: () => this.#wakeChanged(),
      finish: async () => {
        this.#stopped = true;
        for (const { changed } of this.#waiters) changed.abort();
      },
    };
  }

  async #wakeChanged(): Promise<void> {
    const waiters = [...this.#waiters];
    if (waiters.length === 0) return;
    const versions = await this.#source.readVersions?.([...new Set(waiters.map(({ key }) => key))]);
    for (const { key, version, changed } of waiters)
      if (!versions || versions.get(key) !== version) changed.abort();
  }
}
