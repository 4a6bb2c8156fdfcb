import type { Command } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { formatTable, pluralize } from '../../../cli/terminal.ts';
import { normalizeName } from '../../../relay/access/names.ts';
import { addContacts } from '../add.ts';
import { listContacts, listReceipts, listSenderSeals, removeContact } from '../manage.ts';

export function define(contact: Command): void {
  contact
    .command('add <name> <invitation-url>')
    .description("Add a contact, or renew its key, from the link that a friend's `guest invite` printed")
    .option(
      '--talks-to <list>',
      'who may write to it, joined by commas; by default you and your own agents',
      (list) => list.split(',').map(normalizeName).filter(Boolean),
    )
    .addHelpText('after', '\nJSON: {contacts, talks_to, expires_at?, warning?}')
    .action((name: string, url: string, { talksTo }: { talksTo?: string[] }, command) =>
      withRelay(command, async (relay, terminal) => {
        const added = await addContacts(relay, name, url.trim(), talksTo);
        const until = added.expires_at ? `, until ${added.expires_at}` : '';
        terminal.show(
          added,
          `${added.talks_to.join(', ')} can write to ${added.contacts.join(', ')}${until}.`,
        );
        if (added.warning) terminal.warn(added.warning);
      }),
    );

  contact
    .command('list')
    .description('List the contacts, with the letters that wait for each')
    .addHelpText('after', '\nJSON: {contacts: [{name, card, talks_to, waiting, problem?}]}')
    .action((_, command) =>
      withRelay(command, async (relay, terminal) => {
        const contacts = await listContacts(relay);
        const rows = contacts.map(({ name, card, talks_to, waiting, problem }) => [
          name,
          new URL(card).host,
          talks_to.join(','),
          waiting,
          problem,
        ]);
        const table = formatTable(['NAME', 'AT', 'TALKS TO', 'WAITING', 'PROBLEM'], rows);
        terminal.show({ contacts }, contacts.length > 0 ? table : 'There are no contacts.');
      }),
    );

  contact
    .command('receipts <name>')
    .description("List the letters that a contact has taken; with --json, another relay's seals on them")
    .addHelpText('after', '\nJSON: {letters: [{id, delivered_at, receipt?, answers: [{id, seal?}]}]}')
    .action((name: string, _, command) =>
      withRelay(command, async (relay, terminal) => {
        const letters = await listReceipts(relay, name);
        const rows = letters.map(({ id, delivered_at, receipt, answers }) => [
          id,
          delivered_at,
          receipt ? 'yes' : 'no',
          answers.length,
        ]);
        const table = formatTable(['LETTER', 'DELIVERED', 'SEALED RECEIPT', 'ANSWERS'], rows);
        terminal.show(
          { letters },
          letters.length > 0 ? table : 'No contact of that name has taken a letter.',
        );
      }),
    );

  contact
    .command('seals <guest>')
    .description(
      'List the letters that another relay has sent as a guest; with --json, its seals and public keys',
    )
    .addHelpText('after', '\nJSON: {letters: [{id, to, seal}], keys}')
    .action((guest: string, _, command) =>
      withRelay(command, async (relay, terminal) => {
        const sealed = await listSenderSeals(relay, guest);
        const rows = sealed.letters.map(({ id, to }) => [id, to]);
        const table = formatTable(['LETTER', 'TO'], rows);
        terminal.show(sealed, rows.length > 0 ? table : 'No guest of that name has sent a sealed letter.');
      }),
    );

  contact
    .command('remove <name>')
    .description('Remove a contact. The senders of letters that still wait are told')
    .addHelpText('after', '\nJSON: {contact, undelivered}')
    .action((name: string, _, command) =>
      withRelay(command, async (relay, terminal) => {
        const removed = await removeContact(relay, name);
        terminal.show(
          removed,
          `${removed.contact} is removed, with ${pluralize(removed.undelivered, 'letter')} undelivered.`,
        );
      }),
    );
}
