// One status card each for the doorbell, the audit and the alerts. An unknown state is never shown as good.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import type { Tone } from '../../../console/components.tsx';
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Translated } from '../../../platform/messages.ts';
import type { ListedChannel } from '../../alerts/status.ts';
import type { AuditState } from '../../audit/console/audit.tsx';
import { type BellList, type ListedBell, lacksDoorbell } from '../../doorbell/manage.ts';
import { messages } from './messages.ts';

type Words = Translated<typeof messages>;
type Health = [tone: Tone, summary: string, detail: Child];

const SILENT_STATES: ListedBell['state'][] = ['retrying', 'failing', 'over_budget', 'paused', 'not_loaded'];

interface HealthProps {
  bells: BellList;
  audit: AuditState;
  channels: ListedChannel[];
}

export function HealthCards({ bells, audit, channels }: HealthProps): JSX.Element {
  const t = useMessages(messages);
  const cards: [title: string, href: string, Health][] = [
    [t.doorbell, '/access/bells', doorbellHealth(bells, t)],
    [t.audit, '/access/audit', auditHealth(audit, t)],
    [t.alerts, '/access/alerts', alertsHealth(channels, t)],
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

function doorbellHealth(list: BellList, t: Words): Health {
  const { bells } = list;
  if (bells.length === 0) return ['calm', t.noBells, t.findMailThemselves];
  if (lacksDoorbell(list)) return ['bad', t.down, t.nobodyWoken];
  const silent = bells.filter(({ state }) => SILENT_STATES.includes(state));
  if (silent.length === 0) return ['good', t.running, t.bellCount(bells.length)];
  return silent.every(({ paused_by }) => paused_by === 'owner')
    ? ['calm', t.running, t.pausedCount(silent.length, bells.length)]
    : ['warn', t.running, t.notRinging(silent.length, bells.length)];
}

function auditHealth({ ranAt, failure, findings }: AuditState, t: Words): Health {
  const when = ranAt ? (
    <>
      {t.lastRun} <Time at={ranAt} />
    </>
  ) : (
    t.neverRan
  );
  if (failure) return ['bad', t.unfinished, when];
  if (findings.length > 0) return ['bad', t.findings(findings.length), when];
  return ranAt ? ['good', t.clean, when] : ['calm', t.notRunYet, t.accessMatches];
}

/** The worst state that any channel is in. */
function alertsHealth(channels: ListedChannel[], t: Words): Health {
  const worstFirst: Record<ListedChannel['state'], [Tone, string]> = {
    failing: ['bad', t.failing],
    not_loaded: ['bad', t.notInForce],
    waiting: ['warn', t.overdue],
    untested: ['calm', t.notTried],
    working: ['good', t.working],
  };
  for (const [state, [tone, summary]] of Object.entries(worstFirst)) {
    const ids = channels.filter((channel) => channel.state === state).map(({ id }) => id);
    if (ids.length > 0) return [tone, summary, ids.join(', ')];
  }
  return ['warn', t.noChannel, t.unreachable];
}
