// Lets workers and checkers wait for the board to change. No connection is held in between.

import { withAbort } from '../../platform/abort.ts';
import type { Chore } from '../../platform/chores/chore.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import type { ToolCall } from '../../platform/tools/tool.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    boardWatch: BoardWatch;
  }
}

export class BoardWatch {
  readonly #context: Context;
  readonly #waiters = new Set<AbortController>();
  #stopped = false;

  constructor(context: Context) {
    this.#context = context;
  }

  /**
   * Tries until there is a result, the time is up, the caller hangs up or the relay stops. After the first
   * try, `isWorthTrying` is asked at each change, so that waiting writes nothing.
   */
  async until<T>(
    call: ToolCall,
    seconds: number,
    { attempt, isWorthTrying }: { attempt(): Promise<T | undefined>; isWorthTrying(): Promise<boolean> },
  ): Promise<T | undefined> {
    const { clock } = this.#context;
    const deadline = clock.now() + seconds * SECOND;
    for (let isFirst = true; ; isFirst = false) {
      // Made before looking, so that a change meanwhile is not missed.
      const changed = new AbortController();
      this.#waiters.add(changed);
      try {
        const isDue = isFirst || ((await isWorthTrying()) && (await call.recheckAccess().then(() => true)));
        const result = isDue ? await attempt() : undefined;
        if (result !== undefined || this.#stopped) return result;
        await withAbort({ signals: [changed.signal, call.signal] }, (signal) =>
          clock.sleep(deadline - clock.now(), signal),
        );
        if (this.#stopped || call.signal.aborted || clock.now() >= deadline) return undefined;
      } finally {
        this.#waiters.delete(changed);
      }
    }
  }

  /** A hint can be lost, and a worker going offline gives none. So the waiters also look every second. */
  chore(): Chore {
    const wakeAll = async () => {
      for (const waiter of this.#waiters) waiter.abort();
    };
    return {
      name: 'watch the board',
      pauseMs: SECOND,
      nudgedBy: (nudge) => this.#context.store.onHint('board', nudge),
      run: wakeAll,
      finish: () => {
        this.#stopped = true;
        return wakeAll();
      },
    };
  }
}
