import type { Command } from 'commander';
import { flagParser } from '../../../cli/flag-values.ts';
import { withStore } from '../../../cli/open-home.ts';
import type { Terminal } from '../../../cli/terminal.ts';
import { wholeNumber } from '../../../platform/config/schema.ts';
import {
  addChannel,
  CHANNEL_FIELDS,
  type ChangedChannel,
  editChannel,
  removeChannel,
} from '../../settings/channels.ts';
import { addFieldFlags, readFieldFlags } from '../../settings/cli/field-flags.ts';
import { warnOfSettingsProblems } from '../../settings/cli/warnings.ts';
import { type AlertDelivery, type ListedAlert, listAlerts, testAlerts } from '../manage.ts';

const CHANGE_JSON = '\nJSON: {channel, changed, notice?}';

export function define(alert: Command): void {
  const add = alert
    .command('add')
    .description('Add a channel')
    .requiredOption('--kind <kind>', [...CHANNEL_FIELDS.keys()].join(', '));
  addFieldFlags(add, CHANNEL_FIELDS)
    .addHelpText('after', CHANGE_JSON)
    .action(({ kind }, command) =>
      withStore(command, async (context, terminal) => {
        const fields = await readFieldFlags(command, terminal, CHANNEL_FIELDS);
        showChange(terminal, 'Added', await addChannel(context, kind, fields));
      }),
    );

  const edit = alert.command('edit <channel>').description("Change a channel's settings. It is told first");
  addFieldFlags(edit, CHANNEL_FIELDS)
    .addHelpText('after', CHANGE_JSON)
    .action((name, _, command) =>
      withStore(command, async (context, terminal) => {
        const fields = await readFieldFlags(command, terminal, CHANNEL_FIELDS);
        showChange(terminal, 'Changed', await editChannel(context, name, fields));
      }),
    );

  alert
    .command('remove <channel>')
    .description('Remove a channel, such as ntfy#1, and its secrets from .env. It is told first')
    .addHelpText('after', CHANGE_JSON)
    .action((name, _, command) =>
      withStore(command, async (context, terminal) =>
        showChange(terminal, 'Removed', await removeChannel(context, name)),
      ),
    );

  alert
    .command('test')
    .description('Send a test alert to every channel')
    .addHelpText('after', '\nJSON: {deliveries}. A failure exits 1.')
    .action((_, command) =>
      withStore(command, async (context, terminal) => {
        const deliveries = await testAlerts(context);
        terminal.show({ deliveries }, deliveries.map(formatDelivery).join('\n'));
        await warnOfSettingsProblems(context, terminal);
        terminal.failIf(deliveries.some(({ delivered }) => !delivered));
      }),
    );

  alert
    .command('list')
    .description('List the latest alerts, and whether they were delivered')
    .addHelpText('after', '\nJSON: {alerts}')
    .option('--limit <n>', 'how many', flagParser(wholeNumber(1, 1000)), 20)
    .action(({ limit }, command) =>
      withStore(command, async (context, terminal) => {
        const alerts = await listAlerts(context, limit);
        terminal.show(
          { alerts },
          terminal.withHomeFlag(alerts.map(formatAlert).join('\n\n')) || 'There are no alerts.',
        );
      }),
    );
}

function showChange(terminal: Terminal, verb: string, result: ChangedChannel): void {
  const { channel, changed, notice } = result;
  terminal.show(result, changed ? `${verb} the channel ${channel}.` : 'Nothing has changed.');
  if (notice?.error) terminal.warn(`${channel} could not be told: ${notice.error}`);
}

function formatDelivery({ channel, error }: AlertDelivery): string {
  return `${channel}: ${error ? `failed: ${error}` : 'delivered'}`;
}

function formatAlert({ raised_at, type, text, pending, deliveries }: ListedAlert): string {
  const outcomes = deliveries.map(
    (each) => formatDelivery(each) + (each.error && pending ? ', will be retried' : ''),
  );
  return `${raised_at}  ${type}  (${outcomes.join('; ') || (pending ? 'waiting' : 'not sent')})\n${text}`;
}
