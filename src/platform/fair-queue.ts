// Keeps one caller from monopolising the main thread. A caller's jobs run one at a time, and once they have
// taken more than BURST_MS, its next job is delayed by at least that long. Other callers are not delayed.

import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from './errors.ts';

/** Work of about this length runs without a pause. */
const BURST_MS = 10;
/** Caps the pause, since a very long job has mostly waited, as for the database, and not used the thread. */
const MAX_PAUSE_MS = 250;
/** Large input and output also cost time outside their job, in sockets and in garbage collection. */
const BYTES_PER_MS = 16 * 1024;
const MAX_QUEUED_BYTES = 64 * 1024 * 1024;

interface CallerQueue {
  last: Promise<unknown>;
  queuedBytes: number;
  /** When the pauses that follow its jobs are over. */
  pausedUntil: number;
}

export class FairQueue {
  readonly #queues = new Map<string, CallerQueue>();

  /** `bytes` is the size of the job's input. A caller with more than MAX_QUEUED_BYTES queued is refused. */
  async run<T>(caller: string, bytes: number, job: () => T | Promise<T>): Promise<T> {
    const queue = this.#queues.get(caller) ?? { last: Promise.resolve(), queuedBytes: 0, pausedUntil: 0 };
    this.#queues.set(caller, queue);
    if (queue.queuedBytes + bytes > MAX_QUEUED_BYTES) {
      const message = 'Too many of your large requests are still being worked on. Wait for their answers.';
      throw new Refusal('rate_limited', message, { retry_after_seconds: 1 });
    }
    queue.queuedBytes += bytes;
    const result = queue.last.then(() => runPaced(queue, bytes, job));
    // `queue.last` must not keep the result, so that a large one can be garbage collected.
    const release = () => {
      queue.queuedBytes -= bytes;
    };
    queue.last = result.then(release, release);
    return result;
  }

  /** Call from a job, with the size of an output that is sent after it. */
  chargeOutput(caller: string, bytes: number): void {
    const queue = this.#queues.get(caller);
    if (queue) queue.pausedUntil = Math.max(queue.pausedUntil, performance.now()) + pauseAfter(0, bytes);
  }
}

async function runPaced<T>(queue: CallerQueue, bytes: number, job: () => T | Promise<T>): Promise<T> {
  const pauseMs = queue.pausedUntil - performance.now();
  if (pauseMs > BURST_MS) await sleep(pauseMs);
  const startedAt = performance.now();
  try {
    return await job();
  } finally {
    const tookMs = performance.now() - startedAt;
    queue.pausedUntil = Math.max(queue.pausedUntil, startedAt) + tookMs + pauseAfter(tookMs, bytes);
  }
}

/** A long job cannot be interrupted, so the calls that it held up get time to finish before the next. */
function pauseAfter(tookMs: number, bytes: number): number {
  const overrunMs = Math.max(0, tookMs - BURST_MS);
  return Math.min(tookMs + 4 * overrunMs + bytes / BYTES_PER_MS, MAX_PAUSE_MS);
}
