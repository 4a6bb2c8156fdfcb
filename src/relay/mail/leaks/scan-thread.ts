// Scans on a worker thread, so that a large text holds up no other call. The thread starts with the first
// job and ends when idle. If it dies, the jobs that it held fail, and the next job starts another.

import type { Worker } from 'node:worker_threads';
import { SECOND } from '../../../platform/clock.ts';
import { FairQueue } from '../../../platform/fair-queue.ts';
import type { ScanJob, ScannerConfig, ScanResult } from './scan-job.ts';
import type { ThreadReply, ThreadRequest } from './scan-worker.ts';

interface RunningWorker {
  worker: Worker;
  pending: Map<number, { resolve(result: ScanResult): void; reject(error: unknown): void }>;
  idleTimer?: NodeJS.Timeout;
}

export class ScanThread {
  readonly #config: ScannerConfig;
  readonly #idleMs: number;
  readonly #queue = new FairQueue();
  #running?: RunningWorker;
  #lastId = 0;

  constructor(config: ScannerConfig, idleMs = 10 * SECOND) {
    this.#config = config;
    this.#idleMs = idleMs;
  }

  /** Each writer has at most one job on the thread at a time, so its backlog does not delay other writers. */
  run(writer: string, bytes: number, job: ScanJob): Promise<ScanResult> {
    return this.#queue.run(writer, bytes, async () => {
      const { startScanWorker } = await import('./start-scan-worker.ts');
      this.#running ??= this.#watch(startScanWorker(this.#config));
      return this.#post(this.#running, { id: ++this.#lastId, job });
    });
  }

  async #post(running: RunningWorker, request: ThreadRequest): Promise<ScanResult> {
    const { worker, pending } = running;
    clearTimeout(running.idleTimer);
    worker.ref();
    try {
      return await new Promise((resolve, reject) => {
        pending.set(request.id, { resolve, reject });
        worker.postMessage(request);
      });
    } finally {
      pending.delete(request.id);
      if (pending.size === 0) {
        // An idle thread keeps no process alive.
        worker.unref();
        running.idleTimer = setTimeout(() => this.#end(running), this.#idleMs).unref();
      }
    }
  }

  #watch(worker: Worker): RunningWorker {
    const running: RunningWorker = { worker, pending: new Map() };
    worker.on('message', (reply: ThreadReply) => {
      const waiting = running.pending.get(reply.id);
      if ('result' in reply) waiting?.resolve(reply.result);
      else waiting?.reject(reply.error);
    });
    worker.on('error', (error) => this.#end(running, error));
    worker.on('exit', () => this.#end(running));
    return running;
  }

  #end(running: RunningWorker, error = new Error('The scan thread has ended')): void {
    if (this.#running === running) this.#running = undefined;
    for (const { reject } of running.pending.values()) reject(error);
    running.worker.terminate();
  }
}
