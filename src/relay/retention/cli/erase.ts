import type { Command } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { joinLines, pluralize } from '../../../cli/terminal.ts';
import { eraseLetter } from '../erase/erase.ts';

export function define(command: Command): void {
  command
    .argument('<letter_id>', 'the letter, or any of its copies')
    .option('--with-replies', 'also erase the replies that took its subject')
    .addHelpText('after', '\nIts forwards are erased too. This cannot be undone.')
    .addHelpText('after', '\nJSON: {erased: [ids], fetched_by: [agents], subject_kept_in?: [ids]}')
    .action((id, { withReplies }) =>
      withRelay(command, async (relay, terminal) => {
        const erasure = await eraseLetter(relay, id, { withReplies });
        const { erased, fetched_by, subject_kept_in: replies } = erasure;
        const fetched =
          fetched_by.length > 0
            ? `Already fetched by ${fetched_by.join(', ')}. Erasing cannot take back what they have read.`
            : 'Nobody had fetched it. A listing may have shown its subject and an excerpt.';
        terminal.show(
          erasure,
          joinLines(`Erased ${pluralize(erased.length, 'letter')}: ${erased.join(', ')}`, fetched),
        );
        if (replies) {
          terminal.warn(
            `Its subject stays in the replies ${replies.join(', ')}. To erase those whole, run: waxbell erase ${erased[0]} --with-replies`,
          );
        }
      }),
    );
}
