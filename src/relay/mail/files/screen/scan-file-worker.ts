// The entry point of the thread that scans one file.

import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { VERSION } from '../../../../platform/version.ts';
import { createScanner } from '../../leaks/scan-job.ts';
import { encodeScan } from './scan-extraction.ts';
import { scanFile } from './scan-file.ts';
import type { FileThreadData } from './scan-in-relay.ts';

const { version, config, job } = workerData as FileThreadData;

// Unlike the relay's own code, this file and the parsers are read from disk for each file.
if (version !== VERSION) throw new Error(`waxbell is now ${VERSION}. Restart the relay to scan files.`);

// Only on Linux does a thread have a priority of its own.
if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_LOW);

scanFile(createScanner(config), job)
  .then(encodeScan)
  .then((scan) => {
    const large = [scan.text, scan.redacted?.bytes].flatMap((bytes) => bytes?.buffer ?? []);
    parentPort?.postMessage(scan, large as ArrayBuffer[]);
  });
