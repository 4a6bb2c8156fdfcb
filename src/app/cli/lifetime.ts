// How a long-running command starts, says that it is ready, and learns that it should stop.

import { once } from 'node:events';
import type { Terminal } from '../../cli/terminal.ts';
import { systemClock } from '../../platform/clock.ts';
import { registerHome } from '../../platform/sandbox/homes.ts';
import type { Running, Surroundings } from '../context.ts';
import type { Supervisor } from '../supervisor.ts';

/** Aborts on a signal to end, or when the `start` that forked this process has gone. */
export function stopRequested(): AbortController {
  const stopping = new AbortController();
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'])
    process.on(event, () => stopping.abort());
  // It may have gone while this process was still loading.
  if (process.send && !process.connected) stopping.abort();
  // The channel to `start` must not itself keep this process alive.
  process.channel?.unref();
  return stopping;
}

export async function runUntilStopped<Process extends Running>(
  terminal: Terminal,
  start: (surroundings: Surroundings, supervisor?: Supervisor) => Promise<Process>,
  announce: (facts: Omit<Process, 'stop'>) => void,
): Promise<void> {
  const stopping = stopRequested();
  const { signal } = stopping;
  const { stop, ...facts } = await start(
    { home: terminal.home, env: process.env, clock: systemClock, logTo: process.stderr },
    process.send && { restart: () => stopping.abort() },
  );
  registerHome(terminal.home, process.env);
  announce(facts);
  // If `start` has gone, the disconnect says so.
  process.send?.(facts, () => {});
  if (!signal.aborted) await once(signal, 'abort');
  await stop();
}
