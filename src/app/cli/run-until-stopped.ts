// Starts a long-running command, reports that it is ready, and stops it on shutdown.

import { once } from 'node:events';
import type { Terminal } from '../../cli/terminal.ts';
import { systemClock } from '../../platform/clock.ts';
import { registerHome } from '../../platform/sandbox/homes.ts';
import type { ProcessDeps, Stoppable } from '../context.ts';
import type { Supervisor } from '../supervisor.ts';

export async function runUntilStopped<Process extends Stoppable>(
  terminal: Terminal,
  start: (deps: ProcessDeps, supervisor?: Supervisor) => Promise<Process>,
  announce: (info: Omit<Process, 'stop'>) => void,
): Promise<void> {
  const { home, process } = terminal;
  const stopping = terminal.abortOnShutdown();
  const { signal } = stopping;
  const { stop, ...info } = await start(
    { home, env: process.env, clock: systemClock, logTo: process.stderr },
    process.send && { restart: () => stopping.abort() },
  );
  registerHome(home, process.env);
  announce(info);
  // If this send fails, `waxbell start` has exited, and the disconnect event then stops this process.
  process.send?.(info, () => {});
  if (!signal.aborted) await once(signal, 'abort');
  await stop();
}
