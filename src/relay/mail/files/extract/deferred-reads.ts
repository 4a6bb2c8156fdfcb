// Slow reading waits until the whole file has been counted, so that a file past a limit is refused without it.

import type { Passage } from './extraction.ts';

export type Read = () => void | Promise<void>;

export class DeferredReads {
  readonly #passages: Passage[];
  /** `position` is how many passages come before those of `read`. */
  readonly #queue: { position: number; read: Read }[] = [];
  #isRunning = false;

  constructor(passages: Passage[]) {
    this.#passages = passages;
  }

  /** Inside a deferred read it runs at once, so that decoded pixels never wait in memory. */
  async add(read: Read): Promise<void> {
    if (this.#isRunning) await read();
    else this.#queue.push({ position: this.#passages.length, read });
  }

  /** Runs `read` through `handleFailure`, and later each read that it defers. */
  async within(handleFailure: (read: Read) => Promise<void>, read: Read): Promise<void> {
    const { length } = this.#queue;
    await handleFailure(read);
    for (const deferred of this.#queue.slice(length)) deferred.read = handleFailure.bind(null, deferred.read);
  }

  /** Each read's passages go where it was deferred, which keeps the reading order. */
  async run(): Promise<void> {
    this.#isRunning = true;
    const earlier = this.#passages.splice(0);
    let restored = 0;
    const restoreUpTo = (position: number) => {
      while (restored < position) this.#passages.push(earlier[restored++] as Passage);
    };
    try {
      for (const { position, read } of this.#queue) {
        restoreUpTo(position);
        await read();
      }
    } finally {
      restoreUpTo(earlier.length);
    }
  }
}
