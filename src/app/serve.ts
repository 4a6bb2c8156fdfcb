// The `serve` process: the public port, the private one, and every feature's chores.

import type { Hono } from 'hono';
import type { FeatureServer } from '../feature.ts';
import { createDispatcher } from '../http/dispatcher.ts';
import { listen } from '../http/listen.ts';
import { Metrics } from '../http/metrics.ts';
import { createPrivateApp } from '../http/private-app.ts';
import { createPublicApp } from '../http/public-app.ts';
import { consoleHost, consolePort, host, port, privatePort, publicUrl } from '../http/settings.ts';
import { consoleOrigin, writeUrlFiles } from '../http/urls.ts';
import { startLiveChores } from '../platform/chores/live-chores.ts';
import { Settings } from '../platform/config/settings.ts';
import { settingsWatchChores, validateSettings } from '../platform/config/watch.ts';
import type { Relay } from '../platform/context.ts';
import { databaseUrl } from '../platform/store/open.ts';
import { listAgents } from '../relay/access/agents.ts';
import { authenticateBearer } from '../relay/access/credentials/authenticate.ts';
import { createFirstConsoleLink } from '../relay/access/credentials/console-sign-ins.ts';
import { logRefusal } from '../relay/access/refusal-log.ts';
import { loadedAlertChannels } from '../relay/alerts/channels.ts';
import { alertOnChoreOrDatabaseFailure } from '../relay/alerts/failing-chores.ts';
import { auditSettings } from '../relay/audit/settings.ts';
import { doorbells } from '../relay/doorbell/settings.ts';
import { closeStoreOnFailure, type ProcessDeps, type Stoppable } from './context.ts';
import { allServers, allSettings, loadAll } from './features.ts';
import { openRelay } from './relay.ts';
import { watchSchema } from './schema-watch.ts';
import type { Supervisor } from './supervisor.ts';

export interface RunningServer extends Stoppable {
  url: string;
  private_url: string;
  public_url?: string;
  console_link?: string;
  agents: number;
  warnings: string[];
}

/** Under a supervisor, the first start makes a link to the console. */
export async function startServe(deps: ProcessDeps, supervisor?: Supervisor): Promise<RunningServer> {
  const { home, env } = deps;
  const servers = await allServers();
  const known = await allSettings();
  const settings = new Settings(home, known, env);
  settings.pin([host, port, consoleHost, consolePort, databaseUrl]);
  validateSettings(settings, () => {
    // Only the doorbell needs the bells' secrets.
    for (const setting of known) if (setting !== doorbells) settings.get(setting);
    for (const server of servers) server.checkStart?.({ home, settings });
  });

  const relay = await openRelay('serve', { ...deps, settings });
  return closeStoreOnFailure(relay, async () => {
    // Everything that reads a setting comes before the ports open, so that a wrong setting stops the start.
    const ownChores = [
      watchSchema(relay, 'serve', supervisor),
      ...settingsWatchChores(relay, 'serve', async () => loadedAlertChannels(settings)),
    ];
    const listChores = () => [...relay.featureChores(), ...ownChores];
    listChores();
    const warnings = await Promise.all(servers.map((server) => server.warnings?.(relay) ?? []));
    const facts = {
      public_url: settings.get(publicUrl),
      agents: (await listAgents(relay)).length,
      warnings: warnings.flat(),
    };
    const ports = await openPorts(relay, servers);
    const removeUrlFiles = writeUrlFiles(relay, ports);
    const link = supervisor
      ? await createFirstConsoleLink(relay, consoleOrigin(relay, ports.private.url))
      : undefined;
    const stopChores = startLiveChores(listChores, {
      ...relay,
      onFailing: alertOnChoreOrDatabaseFailure(relay),
    });
    return {
      url: ports.public.url,
      private_url: ports.private.url,
      console_link: link?.url,
      ...facts,
      async stop() {
        removeUrlFiles();
        // Concurrently: a port closes only after its long polls are answered, and stopping the chores answers them.
        await Promise.all([ports.public.close(), ports.private.close(), stopChores()]);
        await relay.store.close();
      },
    };
  });
}

async function openPorts(relay: Relay, servers: FeatureServer[]) {
  const { settings } = relay;
  const gauges = servers.flatMap((server) => server.gauges ?? []);
  const metrics = new Metrics(relay, gauges);
  const dispatcher = createDispatcher(relay, {
    features: servers,
    authenticate: authenticateBearer,
    logRefusal,
    metrics,
  });
  const publicApp = createPublicApp(relay, {
    dispatcher,
    routes: servers.flatMap((server) => server.routes?.(relay, dispatcher) ?? []),
    openApiPaths: Object.assign({}, ...servers.map((server) => server.openApiPaths)),
    origins: servers.flatMap((server) => server.origins ?? []),
    mcpExtensions: servers.flatMap((server) => server.mcp ?? []),
  });
  const consoleApp = settings.derive(() => openConsole(relay, settings.get(auditSettings).timezone));
  const privateApp = createPrivateApp(relay, metrics, consoleApp);
  const publicAddress = { host: settings.get(host), port: settings.get(port), variable: 'WAXBELL_PORT' };
  const privateAddress = {
    host: settings.get(consoleHost),
    port: privatePort(settings),
    variable: 'WAXBELL_CONSOLE_PORT',
  };

  const publicListener = await listen(publicApp, publicAddress);
  try {
    return { public: publicListener, private: await listen(privateApp, privateAddress) };
  } catch (error) {
    await publicListener.close();
    throw error;
  }
}

async function openConsole(relay: Relay, defaultTimeZone?: string): Promise<Hono> {
  const { createConsoleApp } = await import('../console/app.tsx');
  const { consoleAuth } = await import('../relay/access/console/auth.tsx');
  return createConsoleApp(relay, {
    sections: (await loadAll('console')).flatMap(({ sections }) => sections),
    auth: consoleAuth(relay),
    defaultTimeZone,
  });
}
