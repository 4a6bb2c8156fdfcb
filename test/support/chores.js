// Watches the real chores run, so that a test can wait until they have done all that is due.
// That is how a test shows that something did not happen, without sleeping.

import { setImmediate } from 'node:timers/promises';
import { vi } from 'vitest';

const watched = vi.hoisted(() => {
  globalThis.watchedChores ??= { nudges: new Set(), runs: new Set() };
  return globalThis.watchedChores;
});

vi.mock('../../src/platform/chores/chore.ts', async (importOriginal) => {
  const { startChores } = await importOriginal();
  const watch = (chore) => ({
    ...chore,
    triggeredBy(nudge) {
      const unsubscribe = chore.triggeredBy?.(nudge);
      watched.nudges.add(nudge);
      return () => watched.nudges.delete(nudge) && unsubscribe?.();
    },
    run(stopping) {
      const run = chore.run(stopping).finally(() => watched.runs.delete(run));
      watched.runs.add(run);
      return run;
    },
  });
  return { startChores: (chores, context) => startChores(chores.map(watch), context) };
});

/** Two rounds, because what one chore does can be due for another: a bell fails, and its alert goes out. */
export async function settle() {
  for (let round = 0; round < 2; round++) {
    for (const nudge of watched.nudges) nudge();
    do {
      await Promise.allSettled(watched.runs);
      await setImmediate();
    } while (watched.runs.size > 0);
  }
}
