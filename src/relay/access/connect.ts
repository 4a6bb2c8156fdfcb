// Gets an agent ready for an app to sign in as it: adds the agent if need be, and makes a pairing code.

import { looksPublic } from '../../http/settings.ts';
import { relayUrl } from '../../http/urls.ts';
import type { Relay } from '../../platform/context.ts';
import { addAgent, listAgents } from './agents.ts';
import { type AppDefinition, findApp, redirectHosts } from './apps/apps.ts';
import { type AccessOptions, noSuchAgent } from './changes.ts';
import type { NewKey } from './credentials/keys.ts';
import { createPairingCode, type PairingCode } from './grants/pairing.ts';
import { isLoopbackHost } from './hosts.ts';
import { normalizeName } from './names.ts';

export interface ConnectOptions extends AccessOptions {
  /** By default the app that the agent is named after, if any. */
  client?: AppDefinition;
  /** For any other app with OAuth: the host to which its sign-in returns. */
  redirectHost?: string;
  /** The key that the grant depends on. By default the agent's newest. */
  key?: string;
}

export interface Connection {
  agent: string;
  /** Absent if the app is not a known one. */
  app?: AppDefinition;
  /** The MCP URL. */
  url: string;
  /** The app calls from the internet, and `url` is not public. */
  isUnreachable: boolean;
  /** Only for an agent that was just added. */
  added?: NewKey;
  /** Absent if no redirect host is known, so that the app has to use a key. */
  pairing?: PairingCode;
}

export async function connectAgent(relay: Relay, name: string, options: ConnectOptions): Promise<Connection> {
  const { client, redirectHost, key } = options;
  const agent = normalizeName(name);
  const app = client ?? (redirectHost ? undefined : findApp(agent));
  const hosts = redirectHost ? [redirectHost] : app ? redirectHosts(app) : [];
  const url = `${relayUrl(relay)}/mcp`;
  const isUnreachable = (app?.hosted ?? !hosts.every(isLoopbackHost)) && !looksPublic(url);

  const added = await addIfMissing(relay, agent, options);
  const pairing =
    hosts.length > 0 ? await createPairingCode(relay, agent, { hosts, key }, options) : undefined;
  return { agent, app, url, isUnreachable, added, pairing };
}

async function addIfMissing(
  relay: Relay,
  agent: string,
  options: ConnectOptions,
): Promise<NewKey | undefined> {
  if ((await listAgents(relay)).some(({ name }) => name === agent)) return undefined;
  if (options.key !== undefined) noSuchAgent();
  return addAgent(relay, agent, {}, options);
}
