// Keys and all that hangs on them, the browsers that are signed in here, and ending any of these.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import {
  AgentLabel,
  Badge,
  EmptyState,
  Heading,
  Panel,
  ShellCommand,
  Table,
  type TableRow,
  UserText,
} from '../../../console/components.tsx';
import { Action, redirectWithFlash } from '../../../console/forms.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { listClients } from '../../oauth/clients.ts';
import { listConsoleSignIns, signOutOfConsole } from '../credentials/console-sign-ins.ts';
import { credentialTerms } from '../credentials/credentials.ts';
import { type ListedKey, listKeys, revokeKey } from '../credentials/keys.ts';
import { renderAccessPage } from './page.tsx';

interface KeyDetails extends ListedKey {
  parent: string | null;
  /** What a grant's app calls itself. */
  app?: string;
}

const NOUNS: Record<string, string> = { watch: 'watch URL' };
const STATES = {
  active: ['good', 'Active'],
  expiring: ['warn', 'Replaced'],
  expired: ['calm', 'Expired'],
  revoked: ['calm', 'Revoked'],
} as const;
const ENDED_SHOWN = 50;

const nounOf = ({ type }: ListedKey) => NOUNS[type] ?? type;
const isLive = ({ state }: ListedKey) => state === 'active' || state === 'expiring';
const endOf = ({ revoked_at, expires_at }: ListedKey) => revoked_at ?? expires_at ?? '';

export function keyRoutes(relay: Relay): Hono {
  return new Hono()
    .get('/', async (exchange) => {
      const held = await listKeyDetails(relay);
      const ended = held.filter((each) => !isLive(each)).sort((a, b) => endOf(b).localeCompare(endOf(a)));
      const signIns = (await listConsoleSignIns(relay)).map(({ id, created_at, expires_at }) => ({
        id,
        cells: [
          <code>{id}</code>,
          id === exchange.var.signIn ? 'This one' : 'Another',
          <Time at={created_at} />,
          <Time at={expires_at} />,
        ],
      }));
      return renderAccessPage(
        exchange,
        'Keys',
        <>
          <KeyTable keys={held.filter(isLive)} revocable />
          {ended.length > 0 && (
            <details id="ended">
              <summary>{ended.length} revoked or expired</summary>
              <KeyTable keys={ended.slice(0, ENDED_SHOWN)} />
            </details>
          )}
          <Panel
            title="Signed in to this console"
            actions={<Action to="/access/sign-out">Sign all out</Action>}
          >
            <Table columns={['Sign-in', 'Browser', 'Began', 'Ends']} rows={signIns} />
          </Panel>
        </>,
      );
    })
    .get('/revoke/:id', async (exchange) => {
      const held = await listKeyDetails(relay);
      const chosen = requireKey(held, exchange.req.param('id'));
      const title = `Revoke this ${nounOf(chosen)} of ${chosen.agent}?`;
      const ending = withDependants(chosen, held.filter(isLive));
      const others = ending.length > 1 ? ', with all that hangs on it' : '';
      return exchange.render(
        <>
          <Heading
            title={title}
            lead={`It ends at once${others}. This cannot be undone. No letter is lost.`}
          />
          <KeyTable keys={ending} />
          <div class="actions">
            <Action to={`/access/revoke/${chosen.id}`} look="danger">
              Revoke
            </Action>
            <a class="button" href="/access">
              Keep it
            </a>
          </div>
        </>,
        { title },
      );
    })
    .post('/revoke/:id', async (exchange) => {
      const revoked = await revokeKey(relay, exchange.req.param('id'), { allowlist: true });
      const { id, agent, allowlist_updated } = revoked;
      const lines = [`The ${nounOf(revoked)} ${id} of ${agent} is revoked.`];
      if (!allowlist_updated)
        lines.push(
          `The console could not change the allowlist. To strike it there, run: waxbell key revoke ${id}`,
        );
      return redirectWithFlash(exchange, lines.join('\n'), { to: '/access' });
    })
    .post('/sign-out', async (exchange) => {
      await signOutOfConsole(relay);
      return exchange.redirect('/', 303);
    });
}

async function listKeyDetails(relay: Relay): Promise<KeyDetails[]> {
  const apps = new Map(
    (await listClients(relay)).map(({ client_id, client_name }) => [client_id, client_name]),
  );
  const hanging = await relay.store.db
    .selectFrom('credentials')
    .select(['id', 'parent', 'terms'])
    .where('type', 'in', ['grant', 'subscription'])
    .execute();
  const byId = new Map(hanging.map((row) => [row.id, row]));
  return (await listKeys(relay)).map((key) => {
    const { parent = null, terms = null } = byId.get(key.id) ?? {};
    return { ...key, parent, app: apps.get(credentialTerms({ terms }).client_id ?? '') };
  });
}

function requireKey(held: KeyDetails[], id: string): KeyDetails {
  const chosen = held.find((each) => each.id === id);
  if (!chosen) throw new Refusal('not_found', 'There is no key with that id.');
  return chosen;
}

/** As far down as revoking goes. An agent's last key takes its watch URLs along. */
function withDependants(chosen: KeyDetails, live: KeyDetails[]): KeyDetails[] {
  const on = ({ id }: KeyDetails) => live.filter(({ parent }) => parent === id);
  const own = live.filter(({ id, agent }) => agent === chosen.agent && id !== chosen.id);
  const watches = own.some(({ type }) => type === 'key') ? [] : own.filter(({ type }) => type === 'watch');
  return [chosen, ...on(chosen).flatMap((child) => [child, ...on(child)]), ...watches];
}

function KeyTable({ keys, revocable }: { keys: KeyDetails[]; revocable?: boolean }): JSX.Element {
  if (keys.length === 0) {
    return (
      <EmptyState title="No key works">
        <ShellCommand>waxbell agent add grok</ShellCommand>
      </EmptyState>
    );
  }
  const rows = keys.map((key): TableRow => {
    const revoke = (
      <a class="button" href={`/access/revoke/${encodeURIComponent(key.id)}`} aria-label={`Revoke ${key.id}`}>
        Revoke
      </a>
    );
    const cells = [
      <AgentLabel name={key.agent} />,
      <KeyDescription {...key} />,
      <KeyState {...key} />,
      <Time at={key.created_at} />,
    ];
    return { id: key.id, cells: revocable ? [...cells, revoke] : cells };
  });
  return <Table columns={['Agent', 'Holds', 'State', 'Made', ...(revocable ? [''] : [])]} rows={rows} />;
}

function KeyDescription({ id, type, parent, client, app }: KeyDetails): JSX.Element {
  const purpose = {
    grant: `For an app at ${client}`,
    watch: 'Tells only whether there is mail',
    subscription: 'A bell that it asked for',
  }[type];
  return (
    <>
      <code>{id}</code>
      {purpose && (
        <small>
          {purpose}
          {app && (
            <>
              , which calls itself “<UserText text={app} />”
            </>
          )}
          {parent && `. On ${parent}`}
        </small>
      )}
    </>
  );
}

function KeyState(key: KeyDetails): JSX.Element {
  const { state, used_at } = key;
  const [tone, word] = STATES[state];
  return (
    <>
      <Badge tone={tone}>{word}</Badge>
      {endOf(key) && (
        <small>
          {isLive(key) && 'Ends '}
          <Time at={endOf(key)} />
        </small>
      )}
      {isLive(key) && used_at && (
        <small>
          Used <Time at={used_at} />
        </small>
      )}
    </>
  );
}
