import type { Command } from 'commander';
import { Terminal } from '../../cli/terminal.ts';
import { initHome } from '../init.ts';
import { commandDeps } from '../open-home.ts';

export function define(init: Command): void {
  init.action(async () => {
    const terminal = Terminal.of(init);
    const made = await initHome(commandDeps(terminal));
    const next = terminal.commandLine('start');
    terminal.show(made, `The home in ${made.home} is ready. Back up its keys/ folder.\nNext: ${next}`);
  });
}
