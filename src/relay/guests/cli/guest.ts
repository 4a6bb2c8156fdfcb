import type { Command } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { UsageError } from '../../../platform/errors.ts';
import type { AccessOptions } from '../../access/changes.ts';
import { addAllowlistOption } from '../../access/cli/key.ts';
import {
  addListOptions,
  type ListOptions,
  parseListOptions,
  warnOfIneffectiveRights,
} from '../../access/cli/restrictions.ts';
import { inviteAgain, inviteGuest, isLinkPublic } from '../invitations.ts';
import { errors } from '../messages.ts';

type InviteOptions = ListOptions & AccessOptions & { description?: string; again?: boolean };

export function define(guest: Command): void {
  addListOptions(addAllowlistOption(guest.command('invite <name>')))
    .description("Add a guest, and print the link that connects a friend's app to it, once")
    .option('--description <text>', 'whose assistant it is; your agents see this')
    .option('--again', 'a new link for a guest that exists; whoever opens it can read its mail')
    .addHelpText('after', '\nJSON: {agent, url, expires_at?, link_expires_at}')
    .action((name: string, options: InviteOptions, command) => {
      if (!options.talksTo && !options.again)
        throw new UsageError('Say whom the guest talks to, as in: --talks-to muse');
      const profile = { description: options.description, ...parseListOptions(options) };
      return withRelay(command, async (relay, terminal) => {
        const invitation = await (options.again ? inviteAgain : inviteGuest)(relay, name, profile, options);
        const { agent, url, expires_at, link_expires_at } = invitation;
        const stay = expires_at ? `expires at ${expires_at}` : 'never expires';
        terminal.note(
          `${agent} ${stay}. Send this link to your friend alone. It works once, until ${link_expires_at}:`,
        );
        terminal.show(invitation, url);
        if (!isLinkPublic(invitation)) terminal.warn(errors.notPublic.en);
        await warnOfIneffectiveRights(relay, terminal, agent);
      });
    });
}
