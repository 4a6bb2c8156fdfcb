// Runs a few jobs at once. A caller has one turn at a time, so its backlog waits behind everyone else's next job.

import { Refusal } from '../../../../platform/errors.ts';
import { MIB } from '../limits.ts';

const MAX_WAITING_BYTES = 100 * MIB;

export class FairSemaphore {
  #free: number;
  readonly #waiting: (() => void)[] = [];
  readonly #callers = new Map<string, { last: Promise<void>; bytes: number }>();

  constructor(slots: number) {
    this.#free = slots;
  }

  /** `bytes` is what the job holds while it waits. */
  async run<T>(caller: string, bytes: number, job: () => Promise<T>): Promise<T> {
    const queue = this.#callers.get(caller) ?? { last: Promise.resolve(), bytes: 0 };
    this.#callers.set(caller, queue);
    if (queue.bytes + bytes > MAX_WAITING_BYTES) {
      const message = 'Too many of your files are still being scanned. Wait for their answers.';
      throw new Refusal('rate_limited', message, { retry_after_seconds: 10 });
    }
    queue.bytes += bytes;
    const result = queue.last.then(() => this.#inSlot(job));
    const release = () => {
      queue.bytes -= bytes;
    };
    queue.last = result.then(release, release);
    return result;
  }

  async #inSlot<T>(job: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      return await job();
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    }
  }
}
