// Opens the home for the duration of one of the owner's commands.

import type { HomeCallback } from '../cli/open-home.ts';
import type { Terminal } from '../cli/terminal.ts';
import { systemClock } from '../platform/clock.ts';
import { Settings } from '../platform/config/settings.ts';
import type { Context, Relay } from '../platform/context.ts';
import { reasonOf } from '../platform/errors.ts';
import { deliverAlertsRaisedSince } from '../relay/alerts/manage.ts';
import { openContext, type ProcessDeps } from './context.ts';
import { allSettings } from './features.ts';
import { openRelay } from './relay.ts';

export async function readSettings({ home, process }: Terminal): Promise<Settings> {
  return new Settings(home, await allSettings(), process.env);
}

export function withStore(terminal: Terminal, work: HomeCallback<Context>): Promise<void> {
  return session(terminal, openContext, work);
}

export function withRelay(terminal: Terminal, work: HomeCallback<Relay>): Promise<void> {
  return session(terminal, openRelay, work);
}

/** A command's log is read by a person, so its lines become plain warnings. */
export function commandDeps(terminal: Terminal): ProcessDeps {
  const write = (line: string) => terminal.warn(JSON.parse(line).msg);
  return {
    home: terminal.home,
    env: { ...terminal.process.env, WAXBELL_LOG_LEVEL: 'warn' },
    clock: systemClock,
    logTo: { write },
  };
}

async function session<Opened extends Context>(
  terminal: Terminal,
  open: (name: string, deps: ProcessDeps) => Promise<Opened>,
  work: HomeCallback<Opened>,
): Promise<void> {
  const context = await open('command', commandDeps(terminal));
  const startedAt = context.clock.now();
  try {
    await work(context, terminal);
  } finally {
    await deliverAlertsRaisedSince(context, startedAt).catch((error) =>
      terminal.warn(`An alert is left for the relay to deliver: ${reasonOf(error)}`),
    );
    await context.store.close();
  }
}
