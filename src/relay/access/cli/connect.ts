// `waxbell agent connect`: all that an owner needs to sign one app in as one agent.

import { type Command, InvalidArgumentError } from 'commander';
import { withRelay } from '../../../cli/open-home.ts';
import { looksPublic } from '../../../http/settings.ts';
import { relayUrl } from '../../../http/urls.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal, UsageError } from '../../../platform/errors.ts';
import { addAgent, listAgents } from '../agents.ts';
import type { AccessOptions } from '../changes.ts';
import type { NewKey } from '../credentials/keys.ts';
import { createPairingCode } from '../grants/pairing.ts';
import { isLoopbackHost, parseHost } from '../hosts.ts';
import { normalizeName } from '../names.ts';
import { APPS, type AppDefinition, connectionSteps, findApp } from './apps/apps.ts';
import { addAllowlistOption } from './key.ts';

interface Options extends AccessOptions {
  client?: AppDefinition;
  redirectHost?: string;
  key?: string;
}

const APP_IDS = APPS.map(({ id }) => id).join(', ');

export function defineConnect(command: Command): void {
  addAllowlistOption(command)
    .description(
      "Make a pairing code, and show how to connect an app. An agent with an app's name is added if need be",
    )
    .addHelpText('after', '\nJSON: {agent, pairing_code, key_id, expires_at, url, steps, key?}')
    .option('--client <app>', `${APP_IDS} (default: the agent's name)`, parseAppOption)
    .option(
      '--redirect-host <host>',
      'for any other app: the host to which its sign-in returns',
      parseHostOption,
    )
    .option('--key <key-id>', "the key that the grant depends on (default: the agent's newest)")
    .action((name: string, options: Options) => {
      const agent = normalizeName(name);
      const app = options.client ?? (options.redirectHost ? undefined : findApp(agent));
      if (!app && !options.redirectHost)
        throw new UsageError(`Name the app with --client (${APP_IDS}), or give its --redirect-host.`);
      const hosts = options.redirectHost
        ? [options.redirectHost]
        : [...new Set(app?.redirects.flatMap((uri) => parseHost(uri) ?? []))];

      return withRelay(command, async (relay, terminal) => {
        const url = `${relayUrl(relay)}/mcp`;
        if ((app?.hosted ?? !hosts.every(isLoopbackHost)) && !looksPublic(url)) {
          terminal.warn(
            `${app?.title ?? 'The app'} calls from the internet, and cannot reach ${url}. Give the relay public HTTPS and set public_url: see docs/guide/connect.md`,
          );
        }
        const added = await addIfNamedForApp(relay, agent, options);
        const pairing =
          hosts.length > 0
            ? await createPairingCode(relay, agent, { hosts, key: options.key }, options)
            : undefined;
        const steps = connectionSteps(app, { agent, url, code: pairing?.pairing_code, key: added?.key });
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
      });
    });
}

/** Adds a missing agent and returns its key, but only if it is named after a known app: any other name may be a typo. */
async function addIfNamedForApp(relay: Relay, agent: string, options: Options): Promise<NewKey | undefined> {
  if ((await listAgents(relay)).some(({ name }) => name === agent)) return undefined;
  if (findApp(agent) && options.key === undefined) return addAgent(relay, agent, {}, options);
  throw new Refusal('not_found', 'There is no agent of that name. Add it first with: waxbell agent add NAME');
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
