// V8 collects garbage only as its heap fills, so an idle relay would keep its copies of the last file for hours.

import { SECOND } from '../../../../platform/clock.ts';

/** By then the file has been stored. */
const DELAY_MS = 15 * SECOND;

let timer: NodeJS.Timeout | undefined;
let running = 0;

/** Collects garbage once no file has been scanned for a while. That holds up calls, so it never runs during a scan. */
export async function releaseMemoryAfter<T>(scan: () => Promise<T>): Promise<T> {
  clearTimeout(timer);
  running++;
  try {
    return await scan();
  } finally {
    if (--running === 0) timer = setTimeout(collectGarbage, DELAY_MS).unref();
  }
}

/** The session is within this process, and opens no port. `--expose-gc` would add a global to every later thread. */
async function collectGarbage(): Promise<void> {
  const { Session } = await import('node:inspector/promises');
  const session = new Session();
  session.connect();
  await session.post('HeapProfiler.collectGarbage');
  session.disconnect();
}
