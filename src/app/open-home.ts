// Opens the home for the duration of one of the owner's commands.

import type { HomeCallback } from '../cli/open-home.ts';
import type { Terminal } from '../cli/terminal.ts';
import { systemClock } from '../platform/clock.ts';
import { readRunningSettings } from '../platform/config/running.ts';
import { Settings } from '../platform/config/settings.ts';
import { readSources } from '../platform/config/sources.ts';
import type { Context, Relay } from '../platform/context.ts';
import { reasonOf, UsageError } from '../platform/errors.ts';
import { deliverAlertsRaisedSince } from '../relay/alerts/manage.ts';
import { closeStoreOnFailure, openContext, openUnmigrated, type ProcessDeps } from './context.ts';
import { allSettings } from './features.ts';
import { openRelay } from './relay.ts';

export async function readSettings({ home, process }: Terminal): Promise<Settings> {
  return new Settings(home, await allSettings(), process.env);
}

export function withStore(terminal: Terminal, work: HomeCallback<Context>): Promise<void> {
  return session(terminal, openContext, work);
}

export function withRunningStore(terminal: Terminal, work: HomeCallback<Context>): Promise<void> {
  const open = (name: string, deps: ProcessDeps) =>
    openContext(name, deps).catch(async (error) => {
      if (!(error instanceof UsageError)) throw error;
      return (await openWithoutSettingsFile(name, deps).catch(() => undefined)) ?? Promise.reject(error);
    });
  return session(terminal, open, work);
}

/** The file may have named another database, so this one counts only if a relay is running on it. */
async function openWithoutSettingsFile(name: string, deps: ProcessDeps): Promise<Context | undefined> {
  const settings = new Settings(deps.home, [], deps.env, { ...readSources(deps.home), yaml: '' });
  const context = await openUnmigrated(name, { ...deps, settings });
  if ((await closeStoreOnFailure(context, () => readRunningSettings(context))).length > 0) return context;
  await context.store.close();
  return undefined;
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
