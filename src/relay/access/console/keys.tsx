// The Keys page, and the pages that say what rotating, replacing or revoking a key will do before it is done.

import { type Context, Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Heading, Panel } from '../../../console/components.tsx';
import { PostButton } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import { DAY } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { translate } from '../../../platform/messages.ts';
import { requireWithinAllowlist } from '../agents.ts';
import { FROM_CONSOLE } from '../changes.ts';
import { replaceKey, revokeKey, rotateKey } from '../credentials/keys.ts';
import { changes, errors } from '../messages.ts';
import {
  actionsFor,
  endOf,
  isLive,
  type KeyAction,
  type KeyDetails,
  KeyTable,
  listKeyDetails,
} from './key-table.tsx';
import { agentMessages, keyMessages, messages } from './messages.ts';
import { renderNewKey } from './new-key.tsx';
import { renderAccessPage } from './page.tsx';
import { orAdviseCommand, redirectAfterChange } from './read-only.ts';

const ENDED_SHOWN = 50;

export function keyRoutes(relay: Relay): Hono {
  /** The new key goes into the allowlist, under an agent whose name came from the database. */
  async function idToRenew(c: Context): Promise<string> {
    const { id, agent } = requireKey(await listKeyDetails(relay), c.req.param('id'));
    await requireWithinAllowlist(relay, agent);
    return id;
  }

  const routes = new Hono();
  for (const action of ['rotate', 'replace', 'revoke'] as const)
    routes.get(`/${action}/:id`, async (c) => renderConfirmation(c, action, await listKeyDetails(relay)));
  return routes
    .get('/', async (c) => renderAccessPage(c, 'Keys', <AllKeys keys={await listKeyDetails(relay)} />))
    .post('/rotate/:id', async (c) => {
      const id = await idToRenew(c);
      const rotation = rotateKey(relay, id, { ...FROM_CONSOLE, graceMs: DAY });
      return renderNewKey(c, await orAdviseCommand(['key', 'rotate', id], rotation));
    })
    .post('/replace/:id', async (c) => {
      const id = await idToRenew(c);
      return renderNewKey(
        c,
        await orAdviseCommand(['key', 'replace', id], replaceKey(relay, id, FROM_CONSOLE)),
      );
    })
    .post('/revoke/:id', async (c) => {
      const { type, id, agent, allowlist_updated } = await revokeKey(relay, c.req.param('id'), FROM_CONSOLE);
      const done = changes.revoked(type, id, agent);
      return redirectAfterChange(c, { done, allowlist_updated, args: ['key', 'revoke', id], to: '/access' });
    });
}

function requireKey(keys: KeyDetails[], id: string | undefined): KeyDetails {
  const found = keys.find((each) => each.id === id);
  if (!found) throw new Refusal('not_found', errors.noKey);
  return found;
}

function AllKeys({ keys }: { keys: KeyDetails[] }): JSX.Element {
  const [t, { connect, add }] = [useMessages(keyMessages), useMessages(agentMessages)];
  const ended = keys.filter((each) => !isLive(each)).sort((a, b) => endOf(b).localeCompare(endOf(a)));
  return (
    <>
      <KeyTable keys={keys.filter(isLive)} withActions />
      <div class="actions">
        <a class="button primary" href="/access/connect">
          {connect}
        </a>
        <a class="button" href="/access/agents#add-agent">
          {add}
        </a>
      </div>
      {ended.length > 0 && (
        <details id="ended">
          <summary>{t.endedCount(ended.length)}</summary>
          <KeyTable keys={ended.slice(0, ENDED_SHOWN)} />
        </details>
      )}
    </>
  );
}

function renderConfirmation(c: Context, action: KeyAction, keys: KeyDetails[]): Response | Promise<Response> {
  const t = translate(keyMessages, c.var.language);
  const chosen = requireKey(keys, c.req.param('id'));
  if (!actionsFor(chosen).includes(action)) {
    if (chosen.type !== 'key' && action !== 'revoke') throw new Refusal('not_found', errors.noKey);
    const title = isLive(chosen) ? t.alreadyReplaced : t.alreadyEnded;
    return c.render(
      <>
        <Heading title={title} up={['/access', messages.keys[c.var.language]]} />
        <KeyTable keys={[chosen]} />
      </>,
      { title },
    );
  }

  const title = t[`${action}Title`](chosen.type, chosen.agent);
  const others = keys.filter((each) => isLive(each) && each.agent === chosen.agent && each !== chosen);
  const ending = [chosen, ...endingWith(chosen, action, others)];
  const staying = others.filter((each) => !ending.includes(each));
  return c.render(
    <>
      <Heading title={title} lead={t[`${action}Lead`]} />
      <Panel title={t.willEnd}>
        <KeyTable keys={ending} />
      </Panel>
      {(staying.length > 0 || action === 'revoke') && (
        <Panel title={t.willStay}>
          {staying.length > 0 ? <KeyTable keys={staying} /> : <p>{t.nothingStays(chosen.agent)}</p>}
        </Panel>
      )}
      <div class="actions">
        <PostButton to={`/access/${action}/${encodeURIComponent(chosen.id)}`} variant="danger">
          {t[action]}
        </PostButton>
        <a class="button" href="/access">
          {t.keepIt}
        </a>
      </div>
    </>,
    { title },
  );
}

/** Which of the agent's other credentials the action ends too. */
function endingWith(chosen: KeyDetails, action: KeyAction, others: KeyDetails[]): KeyDetails[] {
  const childrenOf = ({ id }: KeyDetails) => others.filter(({ parent }) => parent === id);
  if (action === 'rotate') return [];
  if (action === 'replace') return childrenOf(chosen).filter(({ type }) => type === 'subscription');
  const watches = others.some(({ type }) => type === 'key')
    ? []
    : others.filter(({ type }) => type === 'watch');
  return [...childrenOf(chosen).flatMap((child) => [child, ...childrenOf(child)]), ...watches];
}
