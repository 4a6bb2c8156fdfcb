// Keys, grants, watch URLs and subscriptions as a table, with their state, last use and place in the allowlist.

import type { JSX } from 'hono/jsx/jsx-runtime';
import {
  AgentLabel,
  Badge,
  EmptyState,
  Table,
  type TableRow,
  UserText,
} from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { UsageError } from '../../../platform/errors.ts';
import { listClients } from '../../oauth/clients.ts';
import { type Allowlist, readAllowlist } from '../allowlist/allowlist.ts';
import { agentPage } from '../changes.ts';
import { credentialTerms, isLiveState, selectCredentials } from '../credentials/credentials.ts';
import { type ListedKey, listKeys } from '../credentials/keys.ts';
import { isHostAmong } from '../hosts.ts';
import { keyMessages } from './messages.ts';

export interface KeyDetails extends ListedKey {
  parent: string | null;
  /** What a grant's app calls itself. */
  app?: string;
  /** Absent for what the allowlist does not name: watch URLs, subscriptions, and keys that are replaced or ended. */
  listing?: 'listed' | 'unlisted' | 'unreadable';
}

export type KeyAction = 'rotate' | 'replace' | 'revoke';

const TONES = { active: 'good', expiring: 'warn', expired: 'calm', revoked: 'calm' } as const;

export const isLive = ({ state }: ListedKey): boolean => isLiveState(state);
export const endOf = ({ revoked_at, expires_at }: ListedKey): string => revoked_at ?? expires_at ?? '';

export async function listKeyDetails(relay: Relay): Promise<KeyDetails[]> {
  const clients = await listClients(relay);
  const apps = new Map(clients.map(({ client_id, client_name }) => [client_id, client_name]));
  const children = await selectCredentials(relay.store.db, 'grant', 'subscription').execute();
  const byId = new Map(children.map((row) => [row.id, row]));
  const allowlist = allowlistIfReadable(relay);
  return (await listKeys(relay)).map((key) => {
    const { parent = null, terms = null } = byId.get(key.id) ?? {};
    const app = apps.get(credentialTerms({ terms }).client_id ?? '');
    return { ...key, parent, app, listing: listingOf(key, allowlist) };
  });
}

export function allowlistIfReadable({ home }: Relay): Allowlist | undefined {
  try {
    return readAllowlist(home) ?? new Map();
  } catch (error) {
    if (error instanceof UsageError) return undefined;
    throw error;
  }
}

function listingOf(
  { id, type, agent, state, client = '' }: ListedKey,
  allowlist?: Allowlist,
): KeyDetails['listing'] {
  if (state !== 'active' || (type !== 'key' && type !== 'grant')) return undefined;
  if (!allowlist) return 'unreadable';
  const { keys = [], clients = [] } = allowlist.get(agent) ?? {};
  return (type === 'key' ? keys.includes(id) : isHostAmong(client, clients)) ? 'listed' : 'unlisted';
}

export function actionsFor(key: KeyDetails): KeyAction[] {
  if (!isLive(key)) return [];
  return key.type === 'key' && key.state === 'active' ? ['rotate', 'replace', 'revoke'] : ['revoke'];
}

export function KeyTable({ keys, withActions }: { keys: KeyDetails[]; withActions?: boolean }): JSX.Element {
  const t = useMessages(keyMessages);
  if (keys.length === 0) return <EmptyState title={t.noKeys} />;
  const rows = keys.map((key): TableRow => {
    const cells = [
      <AgentLabel name={key.agent} href={isLive(key) ? agentPage(key.agent) : undefined} />,
      <KeyDescription {...key} />,
      <KeyState {...key} />,
      <>
        {key.used_at ? <Time at={key.used_at} /> : <span class="faint">{t.noUse}</span>}
        <small>
          {t.made} <Time at={key.created_at} />
        </small>
      </>,
    ];
    return { id: key.id, cells: withActions ? [...cells, <KeyActions {...key} />] : cells };
  });
  return <Table columns={[t.agent, t.holds, t.state, t.lastUse, ...(withActions ? [''] : [])]} rows={rows} />;
}

function KeyActions(key: KeyDetails): JSX.Element {
  const t = useMessages(keyMessages);
  return (
    <div class="key-actions">
      {actionsFor(key).map((action) => (
        <a
          class="button"
          href={`/access/${action}/${encodeURIComponent(key.id)}`}
          aria-label={`${t[action]} ${key.id}`}
        >
          {t[action]}
        </a>
      ))}
    </div>
  );
}

function KeyDescription({ id, type, parent, client = '', app }: KeyDetails): JSX.Element {
  const t = useMessages(keyMessages);
  const purpose = { grant: t.forApp(client), watch: t.watch, subscription: t.subscription }[type];
  return (
    <>
      <code>{id}</code>
      {purpose && (
        <small>
          {purpose}
          {app && (
            <>
              {t.callsItself} “<UserText text={app} />”
            </>
          )}
        </small>
      )}
      {parent && <small>{t.dependsOn(parent)}</small>}
    </>
  );
}

function KeyState(key: KeyDetails): JSX.Element {
  const t = useMessages(keyMessages);
  const { state, agent_disabled, listing } = key;
  return (
    <>
      {agent_disabled && isLive(key) ? (
        <Badge>{t.agentDisabled}</Badge>
      ) : (
        <Badge tone={listing === 'unlisted' ? 'bad' : TONES[state]}>{t[state]}</Badge>
      )}
      {endOf(key) && (
        <small>
          {isLive(key) && t.ends} <Time at={endOf(key)} />
        </small>
      )}
      {listing && <small>{listing === 'listed' ? t.listed : <a href="/access/audit">{t[listing]}</a>}</small>}
    </>
  );
}
