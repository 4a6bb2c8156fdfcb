// `waxbell agent connect`: all that an owner needs to sign one app in as one agent.

import { type Command, InvalidArgumentError } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { APPS, type AppDefinition, findApp } from '../apps/apps.ts';
import { type ConnectOptions, connectAgent } from '../connect.ts';
import { parseHost } from '../hosts.ts';
import { addAllowlistOption } from './key.ts';
import { printedSteps } from './printed-steps.ts';

const APP_IDS = APPS.map(({ id }) => id).join(', ');

export function defineConnect(command: Command): void {
  addAllowlistOption(command)
    .description('Make a pairing code, and show how to connect an app. The agent is added if need be')
    .addHelpText('after', '\nJSON: {agent, pairing_code?, key_id?, expires_at?, url, steps, key?}')
    .option('--client <app>', `${APP_IDS} (default: the agent's name)`, parseAppOption)
    .option(
      '--redirect-host <host>',
      'for any other app: the host to which its sign-in returns',
      parseHostOption,
    )
    .option('--key <key-id>', "the key that the grant depends on (default: the agent's newest)")
    .action((name: string, options: ConnectOptions) =>
      withRelay(command, async (relay, terminal) => {
        const { agent, app, url, isUnreachable, added, pairing } = await connectAgent(relay, name, options);
        if (isUnreachable) {
          terminal.warn(
            `${app?.title ?? 'The app'} calls from the internet, and cannot reach ${url}. Give the relay public HTTPS and set public_url: see docs/guide/connect.md`,
          );
        }
        if (added)
          terminal.note(
            `${agent} is a new agent. If that name was a mistake, run: waxbell agent remove ${agent}`,
          );
        if (!app && !pairing) {
          terminal.note(
            `These steps are for any app that takes a key. For a pairing code and an app's own steps, add --client (${APP_IDS}) or --redirect-host.`,
          );
        }
        const details = { agent, url, code: pairing?.pairing_code, key: added?.key };
        const steps = printedSteps(app, details, (words) => terminal.commandLine(words));
        // The key is output only if a step uses it, so that an OAuth-only app's key is never exposed.
        const key = added && steps.some((step) => step.includes(added.key)) ? added : undefined;

        const heading = [
          `URL:           ${url}`,
          ...(pairing ? [`Pairing code:  ${pairing.pairing_code}  (works once, for ten minutes)`] : []),
        ];
        const numbered = steps.map((step, index) => `${index + 1}. ${step.replaceAll('\n', '\n   ')}`);
        terminal.show(
          { agent, ...key, ...pairing, url, steps },
          [heading.join('\n'), ...numbered].join('\n\n'),
        );
      }),
    );
}

export function parseAppOption(written: string): AppDefinition {
  const app = findApp(written);
  if (!app) throw new InvalidArgumentError(`It must be one of: ${APP_IDS}.`);
  return app;
}

function parseHostOption(written: string): string {
  const host = parseHost(written);
  if (!host) throw new InvalidArgumentError('It must be a host name, such as app.example.com.');
  return host;
}
