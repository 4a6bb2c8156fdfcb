// Opens the home for one command. That needs every feature, so app/open-home.ts has the implementation.

import type { Command } from 'commander';
import type { Settings } from '../platform/config/settings.ts';
import type { Context, Relay } from '../platform/context.ts';
import { RootCommand } from './root-command.ts';
import { Terminal } from './terminal.ts';

export type HomeCallback<Opened> = (opened: Opened, terminal: Terminal) => Promise<void>;

export interface HomeOpeners {
  readSettings(terminal: Terminal): Promise<Settings>;
  withStore(terminal: Terminal, work: HomeCallback<Context>): Promise<void>;
  withRunningStore(terminal: Terminal, work: HomeCallback<Context>): Promise<void>;
  withRelay(terminal: Terminal, work: HomeCallback<Relay>): Promise<void>;
}

export async function readSettings(command: Command): Promise<Settings> {
  return (await RootCommand.of(command).loadHomeOpeners()).readSettings(Terminal.of(command));
}

/** For commands that need nothing from keys/. */
export async function withStore(command: Command, work: HomeCallback<Context>): Promise<void> {
  return (await RootCommand.of(command).loadHomeOpeners()).withStore(Terminal.of(command), work);
}

/** For commands that report what is running. While a relay runs, they work even if the settings file is broken. */
export async function withRunningStore(command: Command, work: HomeCallback<Context>): Promise<void> {
  return (await RootCommand.of(command).loadHomeOpeners()).withRunningStore(Terminal.of(command), work);
}

export async function withRelay(command: Command, work: HomeCallback<Relay>): Promise<void> {
  return (await RootCommand.of(command).loadHomeOpeners()).withRelay(Terminal.of(command), work);
}
