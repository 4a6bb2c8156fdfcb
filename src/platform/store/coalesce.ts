// Requests that arrive together often ask the database the same thing, and can share its answer.

import { setImmediate } from 'node:timers/promises';

/** A `gather` for `coalesce` that waits for the requests of this turn of the event loop. */
export const nextLoopTurn = () => setImmediate();

/** A `gather` that waits only for the calls of this tick, so no new request is handled ahead of them. */
export const nextTick = () => new Promise<void>((resolve) => process.nextTick(resolve));

/**
 * Calls that are gathered with the same source and key share one lookup. It begins after the last of
 * them was made, so this is no cache: a result is never older than the call that gets it.
 * Without this, a send takes about a third more processor time.
 */
export function coalesce<Source extends object, Answer>(
  gather: () => Promise<void>,
  lookUp: (source: Source, key: string) => Promise<Answer>,
): (source: Source, key: string) => Promise<Answer> {
  const pendingBySource = new WeakMap<Source, Map<string, Promise<Answer>>>();
  return (source, key) => {
    const pending = pendingBySource.get(source) ?? new Map<string, Promise<Answer>>();
    const answer =
      pending.get(key) ??
      gather().then(() => {
        pending.delete(key);
        return lookUp(source, key);
      });
    pendingBySource.set(source, pending.set(key, answer));
    return answer;
  };
}
