// `waxbell mail watch`.

import { delimiter } from 'node:path';
import type { Command } from 'commander';
import { findConnection } from '../../../cli/connection.ts';
import { Terminal } from '../../../cli/terminal.ts';
import { SECOND } from '../../../platform/clock.ts';
import { UsageError } from '../../../platform/errors.ts';
import { type CommandLine, findProgram } from '../../../platform/spawn.ts';
import { RING_SENTENCE } from '../ringing/sentence.ts';
import { runRingCommand } from './exec.ts';
import { runWatcher, type WatcherOptions } from './watcher.ts';

export function defineWatch(watch: Command): void {
  watch
    .description('Print a line each time that a bell would ring, until stopped')
    .usage('[options] [--exec <command> [args...]]')
    .argument('[command...]', 'with --exec: a program and its arguments. No shell reads it')
    .option('--exec', 'run the command for each ring, with the sentence on its standard input')
    .option('--app <name>', "use this app's own profile in place of the default, if it has one")
    .addHelpText('after', '\nJSON: {text} on each line')
    // Otherwise a flag of the command's would be taken for the watch's.
    .passThroughOptions()
    .action(async (command: string[], { exec = false, app }: { exec?: boolean; app?: string }) => {
      const terminal = Terminal.of(watch);
      if (exec !== command.length > 0)
        throw new UsageError(
          'Give a command after --exec, as in: waxbell mail watch --exec notify-send Mail',
        );
      const deliver = exec ? byCommand(terminal, command as unknown as CommandLine) : byLine(terminal);
      const connection = findConnection(terminal.process, app);

      const stopping = terminal.abortOnShutdown();
      // An app that is killed sends its children no signal, but they get another parent.
      const parent = process.ppid;
      const orphanCheck = setInterval(() => process.ppid !== parent && stopping.abort(), SECOND / 2);
      try {
        await runWatcher({ connection, deliver, note: (text) => terminal.note(text) }, stopping.signal);
      } finally {
        clearInterval(orphanCheck);
      }
    });
}

function byLine({ process: { stdout }, json }: Terminal): WatcherOptions['deliver'] {
  const line = `${json ? JSON.stringify({ text: RING_SENTENCE }) : RING_SENTENCE}\n`;
  return () =>
    new Promise((resolve, reject) => stdout.write(line, (error) => (error ? reject(error) : resolve())));
}

function byCommand({ process }: Terminal, command: CommandLine): WatcherOptions['deliver'] {
  const { env } = process;
  const folders = command[0].includes('/') ? [process.cwd()] : (env.PATH ?? '').split(delimiter);
  if (!findProgram(command[0], folders))
    throw new UsageError(
      'The first word after --exec is not a program that can be run. No shell reads it: give the program and each argument apart.',
    );
  return (signal) => runRingCommand({ command, cwd: process.cwd(), env, signal });
}
