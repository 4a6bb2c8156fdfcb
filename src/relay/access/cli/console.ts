import type { Command } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { pluralize } from '../../../cli/terminal.ts';
import { consoleOrigin } from '../../../http/urls.ts';
import { MINUTE } from '../../../platform/clock.ts';
import { CONSOLE_LINK_MS, createConsoleLink, signOutOfConsole } from '../credentials/console-sign-ins.ts';

export function define(command: Command): void {
  command
    .option('--sign-out', 'end every sign-in and every unused link instead')
    .addHelpText('after', '\nJSON: {url, expires_at}, or {signed_out} with --sign-out')
    .action((options) =>
      withRelay(command, async (relay, terminal) => {
        if (options.signOut) {
          const signed_out = await signOutOfConsole(relay);
          return terminal.show({ signed_out }, `Signed out ${pluralize(signed_out, 'browser')}.`);
        }
        const link = await createConsoleLink(relay, consoleOrigin(relay));
        terminal.note(`This link opens the console once, within ${CONSOLE_LINK_MS / MINUTE} minutes:`);
        terminal.show(link, link.url);
      }),
    );
}
