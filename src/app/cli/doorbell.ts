import type { Command } from 'commander';
import { pluralize, Terminal } from '../../cli/terminal.ts';
import { startDoorbell } from '../doorbell.ts';
import { runUntilStopped } from './run-until-stopped.ts';

export function define(doorbell: Command): void {
  doorbell.action(() => {
    const terminal = Terminal.of(doorbell);
    return runUntilStopped(terminal, startDoorbell, ({ bells }) =>
      terminal.show({ bells }, `The doorbell is running, with ${pluralize(bells, 'bell')}.`),
    );
  });
}
