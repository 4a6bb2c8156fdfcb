import type { Command } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { exportBox } from '../../mail/export-box.ts';

export function define(command: Command): void {
  command
    .argument('<name>', 'an agent, or operator')
    .action((name) => withRelay(command, (relay, terminal) => terminal.stream(exportBox(relay, name))));
}
