import type { Command } from 'commander';
import { pluralize, Terminal } from '../../../cli/terminal.ts';
import { commandDeps } from '../../open-home.ts';
import { createBackup } from '../backup.ts';

export function define(command: Command): void {
  command
    .argument('<file>', 'the file to write, such as waxbell.backup.gz')
    .option('--with-keys', "include keys/. Whoever has the file can then seal in the relay's name")
    .addHelpText('after', '\nJSON: {file, bytes, relay_id, made_at, letters, rows, with_keys, replaced}')
    .action(async (file: string, { withKeys = false }) => {
      const terminal = Terminal.of(command);
      // `-` stays as it is, to be refused: a backup cannot go to standard output.
      const path = file === '-' ? file : terminal.resolvePath(file);
      const made = await createBackup(commandDeps(terminal), path, {
        withKeys,
        progress: (text) => terminal.note(text),
        stopping: terminal.abortOnShutdown().signal,
      });
      const what = `${pluralize(made.letters, 'letter')}, ${pluralize(made.rows, 'row')} in all`;
      const where = `${made.file}${made.replaced ? ', in place of the earlier backup' : ''}`;
      terminal.show(made, `Backed up ${what}, to ${where}.`);
      terminal.note(
        withKeys
          ? 'It holds the keys and every letter, unencrypted: guard it as you do keys/. Keep a copy of config/ too.'
          : 'It holds every letter, unencrypted, and cannot be restored without keys/. Keep a copy of that and of config/.',
      );
    });
}
