// Where the owner is in connecting an app. The choices are in the URL, so that a phone can discard the page while the
// owner is in the other app. The progress is read from the relay.

import type { Context } from 'hono';
import { messages as frame } from '../../../../console/messages.ts';
import { relayUrl } from '../../../../http/urls.ts';
import { Refusal } from '../../../../platform/errors.ts';
import { type BellList, listBells } from '../../../doorbell/manage.ts';
import { type ListedAgent, listAgents } from '../../agents.ts';
import { type AppDefinition, findApp } from '../../apps/apps.ts';
import type { ConnectionTarget } from '../../apps/steps.ts';
import { type ListedKey, listKeys } from '../../credentials/keys.ts';
import { normalizeName } from '../../names.ts';

export const CONNECT_PAGE = '/access/connect';
/** Stands for an app's id where the app is not a known one. */
export const OTHER_APP_ID = 'other';

export interface ConnectFlow extends ConnectionTarget, BellList {
  app?: AppDefinition;
  /** The app is to call the relay itself, with no waxbell on its computer. */
  isDirect: boolean;
  /** Credentials made up to this time are from an earlier connection, and do not show that this one works. */
  after?: string;
  /** Absent until the agent is added, which its first code or key does. */
  existing?: ListedAgent;
  credentials: ListedKey[];
}

export async function readFlow({ req, var: { relay } }: Context): Promise<ConnectFlow> {
  const id = req.param('app') ?? '';
  const app = findApp(id);
  if (!app && id !== OTHER_APP_ID) throw new Refusal('not_found', frame.noSuchPage);
  const agent = normalizeName(req.query('agent') ?? '') || (app?.id ?? 'assistant');
  return {
    app,
    agent,
    url: `${relayUrl(relay)}/mcp`,
    isDirect: req.query('way') === 'direct',
    after: req.query('after'),
    existing: (await listAgents(relay)).find(({ name }) => name === agent),
    credentials: (await listKeys(relay)).filter((key) => key.agent === agent),
    ...(await listBells(relay)),
  };
}

export function appPath(app: AppDefinition | undefined): string {
  return `${CONNECT_PAGE}/${app?.id ?? OTHER_APP_ID}`;
}

export function flowPath({ app, agent, isDirect, after }: ConnectFlow): string {
  const query = { agent, ...(isDirect && { way: 'direct' }), ...(after !== undefined && { after }) };
  return `${appPath(app)}?${new URLSearchParams(query)}`;
}

/** Where a secret is asked for. The first one starts a new connection. */
export function startPath(flow: ConnectFlow): string {
  const times = flow.credentials.map(({ created_at }) => created_at);
  return flowPath({ ...flow, after: flow.after ?? times.sort().at(-1) ?? '' });
}
