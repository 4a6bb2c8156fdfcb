// Imported when the thread is first needed, since in the command this module holds all of its code.

import { Worker } from 'node:worker_threads';
import { bundledScript } from '../../../platform/bundled-script.ts';
import type { ScannerConfig } from './scan-job.ts';

export function startScanWorker(config: ScannerConfig): Worker {
  return new Worker(bundledScript('scan-thread'), { eval: true, workerData: config });
}
