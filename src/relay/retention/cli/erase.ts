import type { Command } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { joinLines, pluralize } from '../../../cli/terminal.ts';
import { eraseLetter } from '../erase/erase.ts';

export function define(command: Command): void {
  command
    .argument('<letter_id>', 'the letter, or any of its copies')
    .addHelpText(
      'after',
      '\nIts forwards are erased too, and its replies lose its subject. This cannot be undone.',
    )
    .addHelpText('after', '\nJSON: {erased: [ids], fetched_by: [agents]}')
    .action((id) =>
      withRelay(command, async (relay, terminal) => {
        const erasure = await eraseLetter(relay, id);
        const { erased, fetched_by } = erasure;
        const fetched =
          fetched_by.length > 0
            ? `Already fetched by ${fetched_by.join(', ')}. Erasing cannot take back what they have read.`
            : 'Nobody had fetched it. A listing may have shown its subject and an excerpt.';
        terminal.show(
          erasure,
          joinLines(`Erased ${pluralize(erased.length, 'letter')}: ${erased.join(', ')}`, fetched),
        );
      }),
    );
}
