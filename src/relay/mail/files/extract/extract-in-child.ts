// Runs the parsers in a process of their own, which has no environment and is killed when it has answered.

import { fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { SECOND } from '../../../../platform/clock.ts';
import { type Extraction, UNKNOWN_TYPE, unreadableFile } from './extraction.ts';
import { type Limits, limitReason } from './limits.ts';
import { reasons } from './messages.ts';

export interface ChildRequest {
  bytes: Uint8Array;
  limits: Limits;
}

/** The type comes first, so that it is known even if the child dies. `failure` is a fault of the installation. */
export type ChildReply = { type: string } | { extraction: Extraction } | { failure: string };

/** As `tsc` wrote it: the image libraries have native code and data files, and cannot be bundled. */
const CHILD = new URL('../../../../../dist/relay/mail/files/extract/child.js', import.meta.url);

export function extractInChild(bytes: Uint8Array, limits: Limits): Promise<Extraction> {
  const child = fork(fileURLToPath(CHILD), {
    cwd: '/',
    env: {},
    execArgv: [`--max-old-space-size=${limits.memoryMib}`],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  let type: string | undefined;
  let timer: NodeJS.Timeout;
  return new Promise<Extraction>((resolve, reject) => {
    const pastLimit = (name: keyof Limits) =>
      resolve(unreadableFile(type ?? UNKNOWN_TYPE, limitReason(limits, name)));
    timer = setTimeout(() => pastLimit('seconds'), limits.seconds * SECOND);
    child.on('error', reject);
    child.on('message', (reply: ChildReply) => {
      if ('type' in reply) type = reply.type;
      else if ('extraction' in reply) resolve(reply.extraction);
      else reject(new Error(`A parser could not be loaded: ${reply.failure}`));
    });
    child.on('close', (code, signal) => {
      // The watchdog and the kernel kill for memory, and V8 aborts.
      if (signal === 'SIGKILL' || signal === 'SIGABRT') pastLimit('memoryMib');
      else if (type) resolve(unreadableFile(type, reasons.damaged));
      else reject(new Error(`The process that reads files ended as it started, with ${signal ?? code}`));
    });
    // If the child dies before it has read this, `close` says why.
    child.send({ bytes, limits } satisfies ChildRequest, () => {});
  }).finally(() => {
    clearTimeout(timer);
    child.kill('SIGKILL');
  });
}
