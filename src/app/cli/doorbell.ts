import type { Command } from 'commander';
import { count, Terminal } from '../../cli/terminal.ts';
import { startDoorbell } from '../doorbell.ts';
import { runUntilStopped } from './lifetime.ts';

export function define(doorbell: Command): void {
  doorbell.action(() => {
    const terminal = Terminal.of(doorbell);
    return runUntilStopped(terminal, startDoorbell, ({ bells }) =>
      terminal.show({ bells }, `The doorbell is running, with ${count(bells, 'bell')}.`),
    );
  });
}
