import type { Command } from 'commander';
import { flagParser } from '../../../cli/flag-values.ts';
import { withStore } from '../../../cli/open-home.ts';
import { wholeNumber } from '../../../platform/config/schema.ts';
import { warnOfSettingsProblems } from '../../settings/cli/warnings.ts';
import { type AlertDelivery, type ListedAlert, listAlerts, testAlerts } from '../manage.ts';

export function define(alert: Command): void {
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

function formatDelivery({ channel, error }: AlertDelivery): string {
  return `${channel}: ${error ? `failed: ${error}` : 'delivered'}`;
}

function formatAlert({ raised_at, type, text, pending, deliveries }: ListedAlert): string {
  return `${raised_at}  ${type}  (${deliveries.map(formatDelivery).join('; ') || (pending ? 'waiting' : 'not sent')})\n${text}`;
}
