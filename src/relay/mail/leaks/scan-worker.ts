// The entry point of the thread that scans large text. build/bundle.js bundles it as `scan-thread`.

import { parentPort, workerData } from 'node:worker_threads';
import { createScanner, runScanJob, type ScanJob, type ScanResult } from './scan-job.ts';

export type ThreadRequest = { id: number; job: ScanJob };
export type ThreadReply = { id: number; result: ScanResult } | { id: number; error: unknown };

const scanner = createScanner(workerData);
const reply = (message: ThreadReply) => parentPort?.postMessage(message);

parentPort?.on('message', ({ id, job }: ThreadRequest) =>
  runScanJob(scanner, job).then(
    (result) => reply({ id, result }),
    (error) => reply({ id, error }),
  ),
);
