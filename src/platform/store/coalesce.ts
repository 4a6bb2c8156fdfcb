// Requests that arrive together often ask the database the same thing, and can share its answer.

import { setImmediate } from 'node:timers/promises';

/** Gathers the requests that have come in by now. */
export const nextLoopTurn = () => setImmediate();

/** Gathers the calls that are in step already, and lets no new request in ahead of them. */
export const nextTick = () => new Promise<void>((resolve) => process.nextTick(resolve));

/**
 * Calls that are gathered with the same source and key share one lookup. It begins after the last of
 * them was made, so this is no cache: no answer is older than its question.
 */
export function coalesce<Source extends object, Answer>(
  gather: () => Promise<void>,
  lookUp: (source: Source, key: string) => Promise<Answer>,
): (source: Source, key: string) => Promise<Answer> {
  const askedOf = new WeakMap<Source, Map<string, Promise<Answer>>>();
  return (source, key) => {
    const asked = askedOf.get(source) ?? new Map<string, Promise<Answer>>();
    const answer =
      asked.get(key) ??
      gather().then(() => {
        asked.delete(key);
        return lookUp(source, key);
      });
    askedOf.set(source, asked.set(key, answer));
    return answer;
  };
}
