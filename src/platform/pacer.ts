import { setTimeout as sleep } from 'node:timers/promises';

const BURST_MS = 3;
const MAX_PAUSE_MS = 100;

/**
 * Gives a function to await between the steps of a long job, which pauses so that the job takes only `share` of the main
 * thread. Yielding for one turn of the event loop is not enough: a call takes several, and would wait for a step in each.
 */
export function createPacer(share = 1 / 4): () => Promise<void> {
  let resumedAt = performance.now();
  return async () => {
    const ranMs = performance.now() - resumedAt;
    if (ranMs < BURST_MS) return;
    await sleep(Math.min(ranMs / share - ranMs, MAX_PAUSE_MS));
    resumedAt = performance.now();
  };
}
