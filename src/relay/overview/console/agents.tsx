// Each agent: its quota, its unread mail, what it last did, and how it is woken.

import type { JSX } from 'hono/jsx/jsx-runtime';
import {
  AgentLabel,
  Badge,
  Table,
  type TableRow,
  type Tone,
  UserText,
} from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import type { Context } from '../../../platform/context.ts';
import type { ListedAgent } from '../../access/agents.ts';
import { readBox } from '../../boxes/counters.ts';
import type { ListedBell } from '../../doorbell/manage.ts';
import { loadWakeModes, type WakeMode } from '../../doorbell/wake.ts';
import { listWatchers } from '../../doorbell/watch-url.ts';
import { readQuotaUsage } from '../../mail/send/limits.ts';

/** Only the owner sees `retrying`. Senders do not, since a retry may still succeed. */
type ShownWakeMode = WakeMode | 'retrying';

const WAKE_BADGES: Record<ShownWakeMode, [Tone, string]> = {
  automatic: ['good', 'Automatic'],
  person: ['good', 'By a person'],
  retrying: ['warn', 'Retrying'],
  none: ['calm', 'No bell'],
  down: ['bad', 'Down'],
};

const EVENT_LABELS: Record<string, string> = {
  send: 'Sent a letter',
  mark: 'Marked mail read',
  council: 'Took part in a decision',
  refusal: 'Was refused',
};

export async function agentTable(
  context: Context,
  agents: ListedAgent[],
  bells: ListedBell[],
): Promise<JSX.Element> {
  const wakeModeOf = await loadWakeModes(context);
  const watching = await listWatchers(context.store.db, context.clock.now());
  const wakers = [...bells, ...watching.map(({ agent }) => ({ agent, kind: 'watch URL' }))];
  const rows: TableRow[] = [];
  for (const agent of agents) {
    const kinds = new Set(wakers.filter((each) => each.agent === agent.name).map(({ kind }) => kind));
    const wake = wakeModeOf(agent.name);
    const isRetrying = bells.some((bell) => bell.agent === agent.name && bell.state === 'retrying');
    rows.push(await agentRow(context, agent, isRetrying && wake !== 'down' ? 'retrying' : wake, [...kinds]));
  }
  return <Table columns={['Agent', 'Hourly sends', 'Unread', 'Last activity', 'Woken']} rows={rows} />;
}

async function agentRow(
  { store: { db }, clock }: Context,
  agent: ListedAgent,
  wake: ShownWakeMode,
  kinds: string[],
): Promise<TableRow> {
  const { name, description, vendor, disabled, sends_per_hour: sendsPerHour } = agent;
  const { used, limit } = await readQuotaUsage(db, { agent: name, sendsPerHour }, clock.now());
  const { unread } = await readBox(db, name);
  const events = db.selectFrom('activity').select(['event', 'at']).where('agent', '=', name);
  const last = await events.where('event', '!=', 'access').orderBy('id', 'desc').limit(1).executeTakeFirst();
  const [tone, wakeLabel] = disabled ? (['calm', 'Disabled'] as const) : WAKE_BADGES[wake];
  const about = description ?? vendor;
  return {
    id: `agent-${name}`,
    cells: [
      <AgentLabel name={name} href={`/mail?agent=${encodeURIComponent(name)}`}>
        {about && <UserText text={about} />}
      </AgentLabel>,
      <Quota used={used} limit={limit} />,
      <span class={unread > 0 ? undefined : 'faint'}>{unread.toLocaleString('en')}</span>,
      <>
        <Time at={last?.at} />
        {last && <small>{EVENT_LABELS[last.event]}</small>}
      </>,
      <>
        <Badge tone={tone}>{wakeLabel}</Badge>
        {kinds.length > 0 && <small>{kinds.join(', ')}</small>}
      </>,
    ],
  };
}

function Quota({ used, limit }: { used: number; limit: number }): JSX.Element {
  if (limit === 0) return <span class="faint">Receives only</span>;
  return (
    <span class={`quota ${used < limit ? 'calm' : 'bad'}`}>
      <span>
        {used.toLocaleString('en')} <span class="faint">of {limit.toLocaleString('en')}</span>
      </span>
      <svg aria-hidden="true">
        <rect width={`${Math.min(100, (100 * used) / limit)}%`} height="100%" />
      </svg>
    </span>
  );
}
