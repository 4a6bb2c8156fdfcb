// Keeps one waxbell command running as a process of its own. It loads nothing of the relay, so
// that the process which outlives the others stays small.

import { type ChildProcess, fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../platform/clock.ts';

const MAIN = new URL('../main.js', import.meta.url);

/**
 * glibc raises these as large buffers are freed, and then keeps a file's memory for good. Lower ones would make each large
 * request fault its memory in again. The Dockerfile sets them too.
 */
export const MALLOC_SETTINGS = { MALLOC_MMAP_THRESHOLD_: '8388608', MALLOC_TRIM_THRESHOLD_: '8388608' };
/** Sizes V8's threads to the machine. Its usual four, collecting a large file's garbage, crowd out calls on two cores. */
export const NODE_FLAGS = ['--v8-pool-size=0'];

const FIRST_PAUSE_MS = SECOND / 2;
const LONGEST_PAUSE_MS = 30 * SECOND;
/** How long a process has to exit after SIGTERM. */
const GRACE_MS = 15 * SECOND;

/** Its exit code, or the signal that ended it. */
export type ExitStatus = number | string;

/** What a process that `start` has forked can ask of it. */
export interface Supervisor {
  restart(): void;
}

export interface SuperviseOptions {
  args: string[];
  stopping: AbortSignal;
  /** Called with the message that the process sends once it is ready, each time that it starts. */
  onReady(pid: number, info: Record<string, unknown>): void;
  /** Called with the error of a failed start, which the process has also written to standard error. */
  onError(error: object): void;
  onRestart(status: ExitStatus): void;
}

/** Resolves when stopped, or with the exit status of a process that never became ready: that one is not retried. */
export async function supervise({
  args,
  stopping,
  onReady,
  onError,
  onRestart,
}: SuperviseOptions): Promise<ExitStatus> {
  let hasBeenReady = false;
  let pause = FIRST_PAUSE_MS;
  while (!stopping.aborted) {
    const startedAt = performance.now();
    const child = fork(MAIN, args, {
      env: { ...MALLOC_SETTINGS, ...process.env },
      execArgv: [...NODE_FLAGS, ...process.execArgv],
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    child.on('message', (message: Record<string, unknown>) => {
      if (message.error) return hasBeenReady || onError(message);
      hasBeenReady = true;
      return onReady(Number(child.pid), message);
    });
    const status = await waitForExit(child, stopping);
    if (!hasBeenReady && !stopping.aborted) return status;

    if (performance.now() - startedAt > MINUTE) pause = FIRST_PAUSE_MS;
    await sleep(pause, undefined, { signal: stopping }).catch(() => {});
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    if (!stopping.aborted) onRestart(status);
  }
  return 0;
}

async function waitForExit(child: ChildProcess, stopping: AbortSignal): Promise<ExitStatus> {
  let killTimer: NodeJS.Timeout | undefined;
  const stop = () => {
    child.kill('SIGTERM');
    killTimer = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
  };
  stopping.addEventListener('abort', stop);
  const status = await new Promise<ExitStatus>((resolve) => {
    child
      .once('close', (code, signal) => resolve(code ?? signal ?? 1))
      .on('error', ({ message }) => resolve(message));
  });
  stopping.removeEventListener('abort', stop);
  clearTimeout(killTimer);
  return status;
}
