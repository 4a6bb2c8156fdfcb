// The Keys page: keys with their child credentials, the console's sign-ins, and revoking any of them.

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
import { PostButton, redirectWithFlash } from '../../../console/forms.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { listClients } from '../../oauth/clients.ts';
import { credentialNoun } from '../credentials/authenticate.ts';
import { listConsoleSignIns, signOutOfConsole } from '../credentials/console-sign-ins.ts';
import { credentialTerms, isLiveState, selectCredentials } from '../credentials/credentials.ts';
import { type ListedKey, listKeys, revokeKey } from '../credentials/keys.ts';
import { renderAccessPage } from './page.tsx';

interface KeyDetails extends ListedKey {
  parent: string | null;
  /** What a grant's app calls itself. */
  app?: string;
}

const STATES = {
  active: ['good', 'Active'],
  expiring: ['warn', 'Replaced'],
  expired: ['calm', 'Expired'],
  revoked: ['calm', 'Revoked'],
} as const;
const ENDED_SHOWN = 50;

const isLive = ({ state }: ListedKey) => isLiveState(state);
const endOf = ({ revoked_at, expires_at }: ListedKey) => revoked_at ?? expires_at ?? '';

export function keyRoutes(relay: Relay): Hono {
  return new Hono()
    .get('/', async (c) => {
      const keys = await listKeyDetails(relay);
      const ended = keys.filter((each) => !isLive(each)).sort((a, b) => endOf(b).localeCompare(endOf(a)));
      const signIns = (await listConsoleSignIns(relay)).map(({ id, created_at, expires_at }) => ({
        id,
        cells: [
          <code>{id}</code>,
          id === c.var.signIn ? 'This one' : 'Another',
          <Time at={created_at} />,
          <Time at={expires_at} />,
        ],
      }));
      return renderAccessPage(
        c,
        'Keys',
        <>
          <KeyTable keys={keys.filter(isLive)} revocable />
          {ended.length > 0 && (
            <details id="ended">
              <summary>{ended.length} revoked or expired</summary>
              <KeyTable keys={ended.slice(0, ENDED_SHOWN)} />
            </details>
          )}
          <Panel
            title="Signed in to this console"
            actions={<PostButton to="/access/sign-out">Sign all out</PostButton>}
          >
            <Table columns={['Sign-in', 'Browser', 'Began', 'Ends']} rows={signIns} />
          </Panel>
        </>,
      );
    })
    .get('/revoke/:id', async (c) => {
      const keys = await listKeyDetails(relay);
      const chosen = keys.find(({ id }) => id === c.req.param('id'));
      if (!chosen) throw new Refusal('not_found', 'There is no key with that id.');
      const title = `Revoke this ${credentialNoun(chosen.type)} of ${chosen.agent}?`;
      const affected = withDependants(chosen, keys.filter(isLive));
      const others = affected.length > 1 ? ', with all that depends on it' : '';
      return c.render(
        <>
          <Heading
            title={title}
            lead={`It ends at once${others}. This cannot be undone. No letter is lost.`}
          />
          <KeyTable keys={affected} />
          <div class="actions">
            <PostButton to={`/access/revoke/${chosen.id}`} variant="danger">
              Revoke
            </PostButton>
            <a class="button" href="/access">
              Keep it
            </a>
          </div>
        </>,
        { title },
      );
    })
    .post('/revoke/:id', async (c) => {
      const revoked = await revokeKey(relay, c.req.param('id'), { allowlist: true });
      const { id, agent, allowlist_updated } = revoked;
      const lines = [`The ${credentialNoun(revoked.type)} ${id} of ${agent} is revoked.`];
      if (!allowlist_updated)
        lines.push(
          `The console could not change the allowlist. To remove it there, run: waxbell key revoke ${id}`,
        );
      return redirectWithFlash(c, lines.join('\n'), { to: '/access' });
    })
    .post('/sign-out', async (c) => {
      await signOutOfConsole(relay);
      return c.redirect('/', 303);
    });
}

async function listKeyDetails(relay: Relay): Promise<KeyDetails[]> {
  const clients = await listClients(relay);
  const apps = new Map(clients.map(({ client_id, client_name }) => [client_id, client_name]));
  const children = await selectCredentials(relay.store.db, 'grant', 'subscription').execute();
  const byId = new Map(children.map((row) => [row.id, row]));
  return (await listKeys(relay)).map((key) => {
    const { parent = null, terms = null } = byId.get(key.id) ?? {};
    return { ...key, parent, app: apps.get(credentialTerms({ terms }).client_id ?? '') };
  });
}

/** All that revoking it would end: its descendants and, for an agent's last key, the agent's watch URLs. */
function withDependants(chosen: KeyDetails, live: KeyDetails[]): KeyDetails[] {
  const childrenOf = ({ id }: KeyDetails) => live.filter(({ parent }) => parent === id);
  const own = live.filter(({ id, agent }) => agent === chosen.agent && id !== chosen.id);
  const watches = own.some(({ type }) => type === 'key') ? [] : own.filter(({ type }) => type === 'watch');
  return [chosen, ...childrenOf(chosen).flatMap((child) => [child, ...childrenOf(child)]), ...watches];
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
