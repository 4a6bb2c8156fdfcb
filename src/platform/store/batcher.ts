// Group commit. Most of a write's cost is the flush to disk, so what arrives together shares one.

import { setImmediate } from 'node:timers/promises';

export interface BatcherOptions<Item, Result> {
  /** One result for each item, in their order. If it throws, every item of the group fails. */
  run(items: Item[]): Promise<Result[]>;
  /** A group is closed once its items weigh `capacity`. */
  weigh(item: Item): number;
  capacity: number;
}

interface Waiting<Item, Result> {
  item: Item;
  resolve(result: Result): void;
  reject(error: unknown): void;
}

/** However steadily items come, a group waits no longer. */
const MAX_TURNS = 4;
/** Given all at once, no answer would leave until the last was ready, and every caller would stand still. */
const ANSWERS_PER_TURN = 8;

/** One group runs at a time. The next is whatever came meanwhile, so a lone item waits for no timer. */
export function createBatcher<Item, Result>({
  run,
  weigh,
  capacity,
}: BatcherOptions<Item, Result>): (item: Item) => Promise<Result> {
  const queue: Waiting<Item, Result>[] = [];
  let draining = false;

  function nextGroup(): Waiting<Item, Result>[] {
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
      const group = nextGroup();
      try {
        const results = await run(group.map(({ item }) => item));
        for (const [index, result] of results.entries()) {
          if (index > 0 && index % ANSWERS_PER_TURN === 0) await setImmediate();
          group[index]?.resolve(result);
        }
      } catch (error) {
        for (const { reject } of group) reject(error);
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
