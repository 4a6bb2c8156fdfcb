// Whether the app has signed in and called the relay. The page is live, so the owner sees it happen.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Panel } from '../../../../console/components.tsx';
import { useMessages } from '../../../../console/language.ts';
import { Time } from '../../../../console/time.tsx';
import { redirectHosts } from '../../apps/apps.ts';
import type { ListedKey } from '../../credentials/keys.ts';
import { isHostAmong } from '../../hosts.ts';
import { isLive } from '../key-table.tsx';
import { CONNECT_PAGE, type ConnectFlow } from './flow.ts';
import { messages } from './messages.ts';

export function FirstCall(flow: ConnectFlow): JSX.Element {
  const t = useMessages(messages);
  return (
    <Panel title={t.firstCall}>
      <div id="first-call" class="card padded first-call" aria-live="polite">
        <CallState {...flow} />
      </div>
    </Panel>
  );
}

/** The agent may be in use by another app already, whose calls say nothing of this one. */
function mayBeHeldByApp({ type, client = '' }: ListedKey, flow: ConnectFlow): boolean {
  const { app } = flow;
  if (type === 'grant') return !app || isHostAmong(client, redirectHosts(app));
  return type === 'key' && (!app?.hosted || app.guide(flow).connect.some(({ secret }) => secret === 'key'));
}

function CallState(flow: ConnectFlow): JSX.Element {
  const { agent, existing, credentials, after = '' } = flow;
  const t = useMessages(messages);
  const current = credentials.filter(
    (each) => !existing?.disabled && isLive(each) && each.created_at > after && mayBeHeldByApp(each, flow),
  );
  const used = current.findLast(({ used_at }) => used_at);
  if (used) {
    return (
      <>
        <Badge tone="good">{t.connected}</Badge>
        <p>
          {used.client ? t.calledFrom(agent, used.client) : t.calledWith(agent, used.id)}{' '}
          <Time at={used.used_at} />
        </p>
        <div class="actions">
          <a class="button" href={`/box/write?to=${encodeURIComponent(agent)}`}>
            {t.writeToIt}
          </a>
          <a class="button" href={CONNECT_PAGE}>
            {t.connectAnother}
          </a>
        </div>
      </>
    );
  }
  const isSignedIn = current.some(({ type }) => type === 'grant');
  return (
    <>
      <Badge tone={isSignedIn ? 'warn' : 'calm'}>{isSignedIn ? t.signedIn : t.waiting}</Badge>
      <p>{isSignedIn ? t.signedInDetail : t.waitingDetail}</p>
      <a class="faint" href="/access/refusals">
        {t.seeRefusals}
      </a>
    </>
  );
}
