// How a command gets at the home. Opening it takes every feature, so app/ provides the implementation.

import type { Command } from 'commander';
import type { Settings } from '../platform/config/settings.ts';
import type { Context, Relay } from '../platform/context.ts';
import { Terminal } from './terminal.ts';

export type SessionCallback<Opened> = (opened: Opened, terminal: Terminal) => Promise<void>;

interface Sessions {
  readSettings(terminal: Terminal): Promise<Settings>;
  withStore(terminal: Terminal, work: SessionCallback<Context>): Promise<void>;
  withRelay(terminal: Terminal, work: SessionCallback<Relay>): Promise<void>;
}

const providers = new WeakMap<Command, () => Promise<Sessions>>();

export function provideSessions(program: Command, load: () => Promise<Sessions>): void {
  providers.set(program, load);
}

function sessionsOf(command: Command): Promise<Sessions> {
  return providers.get(command)?.() ?? sessionsOf(command.parent as Command);
}

export async function readSettings(command: Command): Promise<Settings> {
  return (await sessionsOf(command)).readSettings(Terminal.of(command));
}

/** For commands that need nothing from keys/. */
export async function withStore(command: Command, work: SessionCallback<Context>): Promise<void> {
  return (await sessionsOf(command)).withStore(Terminal.of(command), work);
}

export async function withRelay(command: Command, work: SessionCallback<Relay>): Promise<void> {
  return (await sessionsOf(command)).withRelay(Terminal.of(command), work);
}
