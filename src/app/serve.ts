// The `serve` process: the public port, the private one, and every feature's chores.

import type { Hono } from 'hono';
import type { FeatureServer } from '../feature.ts';
import { createDispatcher } from '../http/dispatcher.ts';
import { type Listener, listen } from '../http/listen.ts';
import { Metrics } from '../http/metrics.ts';
import { createPrivateApp } from '../http/private-app.ts';
import { createPublicApp } from '../http/public-app.ts';
import { consoleHost, host, port, privatePort, publicUrl } from '../http/settings.ts';
import { consoleOrigin, writeUrlFiles } from '../http/urls.ts';
import { startChores } from '../platform/chores/chore.ts';
import { exposedKeyFiles } from '../platform/config/home.ts';
import type { Relay } from '../platform/context.ts';
import { listAgents } from '../relay/access/agents.ts';
import { createFirstConsoleLink } from '../relay/access/credentials/console-sign-ins.ts';
import { OPERATOR } from '../relay/access/names.ts';
import { secretValuesSetting } from '../relay/access/settings.ts';
import { alertChannelsIn } from '../relay/alerts/channels.ts';
import { alertOnChoreOrDatabaseFailure } from '../relay/alerts/failing-chores.ts';
import { bellOutlines } from '../relay/doorbell/settings.ts';
import { checkSubscriptionKey } from '../relay/doorbell/subscriptions/callbacks.ts';
import { closeStoreOnFailure, type ProcessDeps, type Stoppable } from './context.ts';
import { allServers, loadAll } from './features.ts';
import { openRelay } from './relay.ts';
import { watchSchema } from './schema-watch.ts';
import type { Supervisor } from './supervisor.ts';

export interface Serving extends Stoppable {
  url: string;
  private_url: string;
  public_url?: string;
  console_link?: string;
  agents: number;
  warnings: string[];
}

/** Under a supervisor, the first start makes a link to the console. */
export async function startServe(surroundings: ProcessDeps, supervisor?: Supervisor): Promise<Serving> {
  checkSubscriptionKey(surroundings.home);
  const relay = await openRelay('serve', surroundings);
  const { settings, store } = relay;
  return closeStoreOnFailure(relay, async () => {
    // All that reads a setting comes before the port opens, so that a wrong one stops the start.
    settings.get(secretValuesSetting);
    const servers = await allServers();
    const chores = servers.flatMap((server) => server.chores?.(relay) ?? []);
    const agents = (await listAgents(relay)).map(({ name }) => name);
    const warnings = await Promise.all(servers.map((server) => server.warnings?.(relay) ?? []));
    const facts = {
      public_url: settings.get(publicUrl),
      agents: agents.length,
      warnings: [...warningsFor(relay, agents), ...warnings.flat()],
    };
    const ports = await openPorts(relay, servers);
    const forgetUrls = writeUrlFiles(relay, ports);
    const link = supervisor
      ? await createFirstConsoleLink(relay, consoleOrigin(relay, ports.private.url))
      : undefined;
    const stopChores = startChores([...chores, watchSchema(relay, 'serve', supervisor)], {
      ...relay,
      onFailing: alertOnChoreOrDatabaseFailure(relay),
    });
    return {
      url: ports.public.url,
      private_url: ports.private.url,
      console_link: link?.url,
      ...facts,
      async stop() {
        forgetUrls();
        // Together: the port stays open for readers who wait, and it is a chore that sends them home.
        await Promise.all([ports.public.close(), ports.private.close(), stopChores()]);
        await store.close();
      },
    };
  });
}

async function openPorts(
  relay: Relay,
  servers: FeatureServer[],
): Promise<Record<'public' | 'private', Listener>> {
  const { settings } = relay;
  const metrics = new Metrics(relay, servers);
  const apps = {
    public: createPublicApp(relay, createDispatcher(relay, servers, metrics)),
    private: createPrivateApp(relay, metrics, () => openConsole(relay)),
  };
  const inner = {
    host: settings.get(consoleHost),
    port: privatePort(settings),
    variable: 'WAXBELL_CONSOLE_PORT',
  };
  const outer = await listen(apps.public, {
    host: settings.get(host),
    port: settings.get(port),
    variable: 'WAXBELL_PORT',
  });
  try {
    return { public: outer, private: await listen(apps.private, inner) };
  } catch (error) {
    await outer.close();
    throw error;
  }
}

async function openConsole(relay: Relay): Promise<Hono> {
  const { createConsoleApp } = await import('../console/app.tsx');
  const sections = (await loadAll('console')).flatMap((module) => module.sections);
  return createConsoleApp(
    relay,
    sections.sort((a, b) => a.position - b.position),
  );
}

function warningsFor({ home, settings }: Relay, agents: string[]): string[] {
  const belled = new Set(bellOutlines(settings).map(({ agent }) => agent));
  const strangers = [...belled].filter((name) => name !== OPERATOR && !agents.includes(name));
  const unheard = alertChannelsIn(settings).length === 0;
  return [
    ...(unheard ? [`No alert can reach you. Add a channel under alerts in ${home.settingsFile}`] : []),
    ...strangers.map(
      (name) => `doorbells names ${name}, which is not an agent yet. Add it with: waxbell agent add ${name}`,
    ),
    ...exposedKeyFiles(home).map((path) => `Other users have access to ${path}. Close it with: waxbell init`),
  ];
}
