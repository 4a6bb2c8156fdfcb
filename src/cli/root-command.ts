// The `waxbell` command itself. It holds what every subcommand needs from outside.

import { Command } from 'commander';
import type { HomeOpeners } from './open-home.ts';

/** All that a command may use of its process. main.ts passes the real one, and tests pass their own. */
export type CliProcess = Pick<
  NodeJS.Process,
  | 'env'
  | 'cwd'
  | 'stdin'
  | 'stdout'
  | 'stderr'
  | 'exitCode'
  | 'exit'
  | 'on'
  | 'send'
  | 'connected'
  | 'channel'
>;

export class RootCommand extends Command {
  readonly process: CliProcess;
  readonly loadHomeOpeners: () => Promise<HomeOpeners>;

  constructor(process: CliProcess, loadSessions: () => Promise<HomeOpeners>) {
    super('waxbell');
    this.process = process;
    this.loadHomeOpeners = loadSessions;
  }

  static of(command: Command): RootCommand {
    return command instanceof RootCommand ? command : RootCommand.of(command.parent as Command);
  }
}
