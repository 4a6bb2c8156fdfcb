import { type Command, InvalidArgumentError } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { formatTable, pluralize } from '../../../cli/terminal.ts';
import { UsageError } from '../../../platform/errors.ts';
import { APPS, type AppDefinition } from '../../access/apps/apps.ts';
import { parseAppOption } from '../../access/cli/connect.ts';
import { addAllowlistOption } from '../../access/cli/key.ts';
import { isRedirectUri, REDIRECT_RULE } from '../client-metadata.ts';
import { addPresetClient, listClients, removeClient } from '../clients.ts';

interface Options {
  client?: AppDefinition;
  redirectUri?: string[];
  name?: string;
  public?: boolean;
}

export function define(client: Command): void {
  client
    .command('add')
    .description('Preset an OAuth client, for an app that asks for an id and a secret')
    .addHelpText('after', '\nJSON: {client_id, client_secret?, redirect_uris}')
    .option('--client <app>', 'the app whose redirects it has (default: every known app)', parseAppOption)
    .option('--redirect-uri <uri>', 'a redirect of its own; may be repeated', collectRedirect)
    .option('--name <text>', 'what the consent page calls it')
    .option('--public', 'make no secret')
    .action(({ client: app, redirectUri = [], name, public: isPublic }: Options, command) => {
      const apps = app ? [app] : redirectUri.length > 0 ? [] : APPS;
      const redirect_uris = [...new Set([...apps.flatMap(({ redirects }) => redirects), ...redirectUri])];
      if (redirect_uris.length === 0)
        throw new UsageError(`${app?.title} signs in with a key, and needs no OAuth client.`);

      return withRelay(command, async (relay, terminal) => {
        const added = await addPresetClient(relay, {
          client_name: name ?? app?.title,
          redirect_uris,
          confidential: !isPublic,
        });
        const secret = added.client_secret
          ? `\nClient secret:  ${added.client_secret}  (shown only this once)`
          : '';
        terminal.show(added, `Client id:      ${added.client_id}${secret}`);
        terminal.note(
          'Give these to the app. It still needs a pairing code from: waxbell agent connect NAME',
        );
      });
    });

  client
    .command('list')
    .description('List the OAuth clients that are preset or in use')
    .addHelpText('after', '\nJSON: {clients}')
    .action((_, command) =>
      withRelay(command, async (relay, terminal) => {
        const clients = await listClients(relay);
        const rows = clients.map((each) => [
          each.client_id,
          each.preset ? 'preset' : 'registered',
          [...new Set(each.redirect_uris.map((uri) => new URL(uri).hostname))].join(','),
          each.client_name,
        ]);
        terminal.show({ clients }, formatTable(['CLIENT', 'KIND', 'HOSTS', 'NAME'], rows));
      }),
    );

  addAllowlistOption(client.command('remove <client-id>'))
    .description('Forget an OAuth client, and end its grants')
    .addHelpText('after', '\nJSON: {client_id, grants_ended}')
    .action((id, options, command) =>
      withRelay(command, async (relay, terminal) => {
        const removed = await removeClient(relay, id, options);
        terminal.show(
          removed,
          `${removed.client_id} is removed, with ${pluralize(removed.grants_ended, 'grant')}.`,
        );
      }),
    );
}

function collectRedirect(uri: string, earlier: string[] = []): string[] {
  if (!isRedirectUri(uri)) throw new InvalidArgumentError(`It must be ${REDIRECT_RULE}.`);
  return [...earlier, uri];
}
