// Group commit. Most of a write's cost is the flush to disk, so writes that arrive together share one flush.

import { setImmediate } from 'node:timers/promises';

export interface BatcherOptions<Item, Result> {
  /** One result for each item, in their order. If it throws, every item of the batch fails. */
  run(items: Item[]): Promise<Result[]>;
  /** A batch is closed once its items weigh `capacity`. */
  weigh(item: Item): number;
  capacity: number;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** The most turns of the event loop that a batch waits for more items. */
const MAX_TURNS = 4;
/** If all were resolved in one turn, no response would be sent until the last had been built. */
const RESULTS_PER_TURN = 8;

/** One batch runs at a time. Items that arrive meanwhile form the next. There is no timer. */
export function createBatcher<Item, Result>({
  run,
  weigh,
  capacity,
}: BatcherOptions<Item, Result>): (item: Item) => Promise<Result> {
  const queue: Waiting<Item, Result>[] = [];
  let draining = false;

  function nextBatch(): Waiting<Item, Result>[] {
    let room = capacity;
    const last = queue.findIndex(({ item }) => {
      room -= weigh(item);
      return room <= 0;
    });
    return queue.splice(0, last + 1 || queue.length);
  }

  /** Lets in other requests for as long as each turn of the event loop brings more. */
  async function gather(): Promise<void> {
    await setImmediate();
    for (let turn = 0, seen = 0; turn < MAX_TURNS && seen < queue.length; turn++) {
      seen = queue.length;
      await setImmediate();
    }
  }

  async function drain(): Promise<void> {
    draining = true;
    while (queue.length > 0) {
      await gather();
      const batch = nextBatch();
      try {
        const results = await run(batch.map(({ item }) => item));
        for (const [index, result] of results.entries()) {
          if (index > 0 && index % RESULTS_PER_TURN === 0) await setImmediate();
          batch[index]?.resolve(result);
        }
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    draining = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      queue.push({ item, resolve, reject });
      if (!draining) drain();
    });
}
