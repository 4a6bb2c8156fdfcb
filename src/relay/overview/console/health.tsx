// One status card each for the doorbell, the audit and the alerts. An unknown state is never shown as good.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Tone } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import type { Relay } from '../../../platform/context.ts';
import { formatCount } from '../../../platform/messages.ts';
import { configuredAlertChannels } from '../../alerts/channels.ts';
import { attemptsOnChannel } from '../../alerts/pending.ts';
import { undeliveredAlerts } from '../../alerts/server.ts';
import { readAuditState } from '../../audit/console/audit.tsx';
import type { BellList } from '../../doorbell/manage.ts';

type Health = [tone: Tone, summary: string, detail: Child];

export async function healthCards(relay: Relay, bells: BellList): Promise<JSX.Element> {
  const cards: [title: string, href: string, Health][] = [
    ['Doorbell', '/access/bells', doorbellHealth(bells)],
    ['Audit', '/access/audit', await auditHealth(relay)],
    ['Alerts', '/access/alerts', await alertsHealth(relay)],
  ];
  return (
    <div class="thirds">
      {cards.map(([title, href, [tone, summary, detail]]) => (
        <a class={`card padded health ${tone}`} href={href}>
          <h2>{title}</h2>
          <b>{summary}</b>
          <small>{detail}</small>
        </a>
      ))}
    </div>
  );
}

function doorbellHealth({ doorbell, bells }: BellList): Health {
  if (bells.length === 0) return ['calm', 'No bells', 'Agents find mail when they look'];
  if (doorbell === 'down') return ['bad', 'Down', 'Nobody is being woken'];
  const silent = bells.filter(({ state }) => ['retrying', 'over_budget', 'paused'].includes(state)).length;
  if (silent > 0) return ['warn', 'Running', `${silent} of ${formatCount(bells.length, 'bell')} not ringing`];
  return ['good', 'Running', formatCount(bells.length, 'bell')];
}

async function auditHealth(relay: Relay): Promise<Health> {
  const { ranAt, failure, findings } = await readAuditState(relay);
  const when = ranAt ? (
    <>
      Last run <Time at={ranAt} />
    </>
  ) : (
    'No full audit has run'
  );
  if (failure) return ['bad', 'Could not finish', when];
  if (findings.length > 0) return ['bad', formatCount(findings.length, 'finding'), when];
  return ranAt ? ['good', 'Clean', when] : ['calm', 'Not run yet', 'Access matches the allowlist'];
}

async function alertsHealth(relay: Relay): Promise<Health> {
  const channels = configuredAlertChannels(relay.settings);
  const names = channels.map(({ id }) => id).join(', ');
  if (channels.length === 0) return ['warn', 'No channel', 'No alert can reach you'];
  const [{ value: waiting } = { value: 0 }] = await undeliveredAlerts.read(relay);
  if (waiting > 0) return ['warn', `${waiting} undelivered`, names];

  const attempts = relay.store.db
    .selectFrom('alert_deliveries')
    .select('error')
    .orderBy('alert', 'desc')
    .limit(1);
  for (const channel of channels) {
    const last = await attempts.where(attemptsOnChannel(channel)).executeTakeFirst();
    if (!last) return ['calm', 'Not tried yet', channel.id];
    if (last.error) return ['bad', 'Failing', channel.id];
  }
  return ['good', 'Delivered', names];
}
