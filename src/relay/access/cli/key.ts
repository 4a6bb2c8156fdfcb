import { type Command, Option } from 'commander';
import { parseDurationFlag } from '../../../cli/flag-values.ts';
import { withRelay } from '../../../cli/open-home.ts';
import { formatTable, type Terminal } from '../../../cli/terminal.ts';
import { relayUrl } from '../../../http/urls.ts';
import { DAY } from '../../../platform/clock.ts';
import { addWatchUrl } from '../../doorbell/watch-url.ts';
import { isLiveState } from '../credentials/credentials.ts';
import {
  addKey,
  type ListedKey,
  listKeys,
  type NewKey,
  replaceKey,
  revokeKey,
  rotateKey,
} from '../credentials/keys.ts';

export function define(key: Command): void {
  addAllowlistOption(key.command('add <name>'))
    .description('Give an agent one more key, and show it once')
    .addHelpText('after', '\nJSON: {agent, key, key_id}')
    .action((name, options, command) =>
      withRelay(command, async (relay, terminal) => showNewKey(terminal, await addKey(relay, name, options))),
    );

  addAllowlistOption(key.command('rotate <key-id>'))
    .description('Replace a key, and show the new one once')
    .addHelpText('after', '\nJSON: {agent, key, key_id, replaces, old_key_expires_at}')
    .addOption(
      new Option('--grace <duration>', 'how long the old key still works')
        .argParser(parseDurationFlag)
        .default(DAY, '24h'),
    )
    .action((id, { allowlist, grace }, command) =>
      withRelay(command, async (relay, terminal) => {
        const rotated = await rotateKey(relay, id, { allowlist, graceMs: grace });
        showNewKey(terminal, rotated);
        terminal.note(`${rotated.replaces} works until ${rotated.old_key_expires_at}.`);
      }),
    );

  addAllowlistOption(key.command('replace <key-id>'))
    .description(
      'For a leaked key: revoke it and its subscriptions at once, and show a new one. Apps stay signed in',
    )
    .addHelpText('after', '\nJSON: {agent, key, key_id, replaces}')
    .action((id, options, command) =>
      withRelay(command, async (relay, terminal) => {
        const replaced = await replaceKey(relay, id, options);
        showNewKey(terminal, replaced);
        terminal.note(`${replaced.replaces} is revoked.`);
      }),
    );

  addAllowlistOption(key.command('revoke <id>'))
    .description('End a key, grant, watch URL or subscription at once, with all that depends on it')
    .addHelpText('after', '\nJSON: its entry in `key list`, with watches_ended and allowlist_updated')
    .action((id, options, command) =>
      withRelay(command, async (relay, terminal) => {
        const revoked = await revokeKey(relay, id, options);
        const lines = [
          `The ${revoked.type} ${revoked.id} of ${revoked.agent} is revoked.`,
          ...revoked.watches_ended.map(
            (watch) => `That was its last key, so the watch URL ${watch} has ended too.`,
          ),
        ];
        terminal.show(revoked, lines.join('\n'));
      }),
    );

  key
    .command('watch <name>')
    .description('Make a URL that tells only whether an agent has mail, and show it once')
    .addHelpText('after', '\nJSON: {agent, id, url}')
    .action((name, _, command) =>
      withRelay(command, async (relay, terminal) => {
        const base = relayUrl(relay);
        const { agent, id, value } = await addWatchUrl(relay, name);
        terminal.note(`The watch URL of ${agent} (id ${id}) is shown only this once:`);
        terminal.show({ agent, id, url: `${base}/watch/${value}` }, `${base}/watch/${value}`);
      }),
    );

  key
    .command('list')
    .description('List the ids of keys, grants, watch URLs and subscriptions')
    .addHelpText('after', '\nJSON: {keys: [{id, type, key_id?, agent, state, client?, ...}]}')
    .action((_, command) =>
      withRelay(command, async (relay, terminal) => {
        const keys = await listKeys(relay);
        terminal.show({ keys }, keyTable(keys));
      }),
    );
}

export function keyTable(keys: ListedKey[]): string {
  const rows = keys.map((each) => [
    each.id,
    each.agent,
    each.agent_disabled && isLiveState(each.state) ? 'disabled' : each.state,
    each.created_at,
    each.used_at,
    each.revoked_at ?? each.expires_at,
    each.type === 'key'
      ? undefined
      : [each.client, each.key_id && `on ${each.key_id}`].filter(Boolean).join(' ') || undefined,
  ]);
  return formatTable(['ID', 'AGENT', 'STATE', 'CREATED', 'USED', 'ENDS', 'ABOUT'], rows);
}

export function addAllowlistOption(command: Command): Command {
  return command.option('--no-allowlist', 'leave config/allowlist.yaml as it is');
}

/** Only the key goes to standard output, so that a shell can capture it. */
export function showNewKey(terminal: Terminal, made: NewKey): void {
  terminal.note(`The key of ${made.agent} (id ${made.key_id}) is shown only this once:`);
  terminal.show(made, made.key);
}
