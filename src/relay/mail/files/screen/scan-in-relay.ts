// Where the relay scans a file: on a thread of its own, so that it holds up neither calls nor the scanning of letters.

import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { joinBytes } from '../../../../platform/bytes.ts';
import { SECOND } from '../../../../platform/clock.ts';
import type { Relay } from '../../../../platform/context.ts';
import { codeOf } from '../../../../platform/errors.ts';
import { VERSION } from '../../../../platform/version.ts';
import type { ScannerConfig } from '../../leaks/scan-job.ts';
import { readScannerConfig } from '../../leaks/scanner-config.ts';
import { LARGE_TEXT_BYTES } from '../../leaks/screen.ts';
import { UNKNOWN_TYPE } from '../extract/extraction.ts';
import { LIMITS, type LimitName, limitReason } from '../extract/limits.ts';
import { extractPlainText } from '../extract/text/plain-text.ts';
import { FairSemaphore } from './fair-semaphore.ts';
import { releaseMemoryAfter } from './release-memory.ts';
import { type EncodedScan, encodeScan, type FileJob, scanExtraction } from './scan-extraction.ts';

export interface FileThreadData {
  version: string;
  config: ScannerConfig;
  job: FileJob;
}

const WORKER = new URL('../../../../../dist/relay/mail/files/screen/scan-file-worker.js', import.meta.url);

/** For the scan of the text, after the time that the child has to read it. */
const SCAN_SECONDS = 300;

/** At least two, so that one agent's slow file never stops everyone else's. */
const slots = new FairSemaphore(Math.min(Math.max(availableParallelism() - 1, 2), 4));

export function scanInRelay(relay: Relay, writer: string, job: FileJob): Promise<EncodedScan> {
  const { length } = job.bytes;
  const shortText = length <= LARGE_TEXT_BYTES && extractPlainText(job.bytes);
  return shortText
    ? relay.rateLimits.mainThreadQueue.run(writer, length, () =>
        scanExtraction(relay.scanner, job, shortText).then(encodeScan),
      )
    : slots.run(writer, length, () => releaseMemoryAfter(() => scanOnThread(readScannerConfig(relay), job)));
}

async function scanOnThread(config: ScannerConfig, job: FileJob): Promise<EncodedScan> {
  // A copy, because a small Buffer shares its memory with others, and all of that would be passed.
  const bytes = await joinBytes([job.bytes]);
  const worker = new Worker(WORKER, {
    workerData: { version: VERSION, config, job: { ...job, bytes } } satisfies FileThreadData,
    transferList: [bytes.buffer],
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: LIMITS.memoryMib },
  });
  const signal = AbortSignal.timeout((LIMITS.seconds + SCAN_SECONDS) * SECOND);
  try {
    const [scan] = await once(worker, 'message', { signal });
    return scan;
  } catch (error) {
    if (signal.aborted) return stoppedAt('seconds');
    if (codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY') return stoppedAt('memoryMib');
    throw error;
  } finally {
    worker.terminate();
  }
}

function stoppedAt(limit: LimitName): EncodedScan {
  const unreadable = [{ type: UNKNOWN_TYPE, reason: limitReason(LIMITS, limit) }];
  return { type: UNKNOWN_TYPE, text: new Uint8Array(), findings: [], unreadable };
}
