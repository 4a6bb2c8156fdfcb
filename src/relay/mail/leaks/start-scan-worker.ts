// Imported lazily, since in the bundled CLI this module embeds the worker's whole script.

import { Worker } from 'node:worker_threads';
import { bundledScript } from '../../../platform/bundled-script.ts';
import type { ScannerConfig } from './scan-job.ts';

export function startScanWorker(config: ScannerConfig): Worker {
  return new Worker(bundledScript('scan-thread'), { eval: true, workerData: config });
}
