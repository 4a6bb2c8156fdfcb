// Keeps one waxbell command running as a process of its own. It loads nothing of the relay, so
// that the process which outlives the others stays small.

import { type ChildProcess, fork } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../platform/clock.ts';

const MAIN = new URL('../main.js', import.meta.url);
const FIRST_PAUSE_MS = SECOND / 2;
const LONGEST_PAUSE_MS = 30 * SECOND;
/** How long a process has to leave after SIGTERM. */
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
  /** With what the process says once it is ready, each time that it starts. */
  onReady(pid: number, facts: Record<string, unknown>): void;
  /** With why it fails, which it has also written to standard error. */
  onError(error: object): void;
  onRestart(end: ExitStatus): void;
}

/** Resolves when stopped, or with the end of a process that never became ready: that one is not retried. */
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
    const child = fork(MAIN, args, { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    child.on('message', (said: Record<string, unknown>) => {
      if (said.error) return hasBeenReady || onError(said);
      hasBeenReady = true;
      return onReady(Number(child.pid), said);
    });
    const end = await waitForExit(child, stopping);
    if (!hasBeenReady && !stopping.aborted) return end;

    if (performance.now() - startedAt > MINUTE) pause = FIRST_PAUSE_MS;
    await sleep(pause, undefined, { signal: stopping }).catch(() => {});
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
    if (!stopping.aborted) onRestart(end);
  }
  return 0;
}

async function waitForExit(child: ChildProcess, stopping: AbortSignal): Promise<ExitStatus> {
  let lastResort: NodeJS.Timeout | undefined;
  const stop = () => {
    child.kill('SIGTERM');
    lastResort = setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
  };
  stopping.addEventListener('abort', stop);
  const end = await new Promise<ExitStatus>((resolve) => {
    child
      .once('close', (code, signal) => resolve(code ?? signal ?? 1))
      .on('error', ({ message }) => resolve(message));
  });
  stopping.removeEventListener('abort', stop);
  clearTimeout(lastResort);
  return end;
}
