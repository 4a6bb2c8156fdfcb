// How a long-running command starts, says that it is ready, and learns that it should stop.

import { once } from 'node:events';
import { abortOnShutdown } from '../../cli/shutdown.ts';
import type { Terminal } from '../../cli/terminal.ts';
import { systemClock } from '../../platform/clock.ts';
import { registerHome } from '../../platform/sandbox/homes.ts';
import type { ProcessDeps, Stoppable } from '../context.ts';
import type { Supervisor } from '../supervisor.ts';

export async function runUntilStopped<Process extends Stoppable>(
  terminal: Terminal,
  start: (surroundings: ProcessDeps, supervisor?: Supervisor) => Promise<Process>,
  announce: (facts: Omit<Process, 'stop'>) => void,
): Promise<void> {
  const stopping = abortOnShutdown();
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
