// Runs the parsers in a process of their own, which has no environment and is killed when it has answered.

import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { SECOND } from '../../../../platform/clock.ts';
import { findSandboxes } from './child-sandbox.ts';
import { type Extraction, UNKNOWN_TYPE, unreadableFile } from './extraction.ts';
import { type Limits, limitReason } from './limits.ts';
import { reasons } from './messages.ts';

export interface ChildRequest {
  bytes: Uint8Array;
  limits: Limits;
}

/** The type comes first, so that it is known even if the child dies. `failure` is a fault of the installation. */
export type ChildReply = { type: string } | { extraction: Extraction } | { failure: string };

const ROOT = new URL('../../../../../', import.meta.url);
/** As `tsc` wrote it: the image libraries have native code and data files, and cannot be bundled. */
const CHILD = fileURLToPath(new URL('dist/relay/mail/files/extract/child.js', ROOT));

/** The watchdog and the kernel kill for memory, and V8 aborts. Bubblewrap reports a signal as 128 plus its number. */
const OUT_OF_MEMORY = new Set(['SIGKILL', 'SIGABRT', 137, 134]);

/** Undefined if it ends before it has started. It has been given no file yet, so a file cannot cause that. */
function startChild(limits: Limits, { program = process.execPath, args = [] as string[] } = {}) {
  const child = fork(CHILD, {
    cwd: '/',
    // In a session of its own, as under bubblewrap, since it lowers its session's priority.
    detached: process.platform === 'linux',
    env: {},
    execPath: program,
    execArgv: [...args, `--max-old-space-size=${limits.memoryMib}`],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  return new Promise<ChildProcess | undefined>((resolve, reject) => {
    child.on('error', reject);
    child.once('message', () => resolve(child));
    child.once('close', () => resolve(undefined));
  });
}

export async function extractInChild(
  bytes: Uint8Array,
  limits: Limits,
  sandboxes = findSandboxes(ROOT),
): Promise<Extraction> {
  // Docker's default profile lets bubblewrap be installed, and not run.
  let child: ChildProcess | undefined;
  for (const sandbox of [...sandboxes, undefined]) child ??= await startChild(limits, sandbox);
  if (!child) throw new Error('The process that reads files ended as it started');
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
      if (OUT_OF_MEMORY.has(signal ?? code ?? 0)) pastLimit('memoryMib');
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
