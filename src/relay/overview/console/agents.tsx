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
import { useMessages } from '../../../console/language.ts';
import { Time } from '../../../console/time.tsx';
import type { Context } from '../../../platform/context.ts';
import { type Language, translate } from '../../../platform/messages.ts';
import type { ListedAgent } from '../../access/agents.ts';
import { restrictionMessages } from '../../access/console/restriction-messages.ts';
import { readBox } from '../../boxes/counters.ts';
import { isUntested } from '../../doorbell/console/bell-state.tsx';
import type { BellList } from '../../doorbell/manage.ts';
import { loadWakeModes, type WakeMode } from '../../doorbell/wake.ts';
import { listWatchers } from '../../doorbell/watch-url.ts';
import { readQuotaUsage } from '../../mail/send/limits.ts';
import { EVENT_LABELS, messages } from './messages.ts';

/** The owner sees more than senders do: that a bell is untested or being retried, and who paused a bell. */
type ShownWakeMode = WakeMode | 'untested' | 'retrying' | 'paused' | 'disabled';

const WAKE_TONES: Record<ShownWakeMode, Tone> = {
  automatic: 'good',
  person: 'good',
  untested: 'calm',
  retrying: 'warn',
  down: 'bad',
  paused: 'calm',
  none: 'calm',
  disabled: 'calm',
};

export async function agentTable(
  context: Context,
  language: Language,
  agents: ListedAgent[],
  { doorbell, bells }: BellList,
): Promise<JSX.Element> {
  const t = translate(messages, language);
  const wakeModeOf = await loadWakeModes(context);
  const watching = await listWatchers(context.store.db, context.clock.now());
  const wakers = [...bells, ...watching.map(({ agent }) => ({ agent, kind: t.watchUrl }))];
  const rows: TableRow[] = [];
  for (const agent of agents) {
    const isOwn = (each: { agent: string }) => each.agent === agent.name;
    const kinds = new Set(wakers.filter(isOwn).map(({ kind }) => kind));
    const wake = agent.disabled
      ? 'disabled'
      : shownWakeMode(wakeModeOf(agent.name), { doorbell, bells: bells.filter(isOwn) }, watching.some(isOwn));
    rows.push(await agentRow(context, language, agent, wake, [...kinds]));
  }
  return <Table columns={[t.agent, t.hourlySends, t.unread, t.lastActivity, t.woken]} rows={rows} />;
}

function shownWakeMode(wake: WakeMode, { doorbell, bells }: BellList, hasWatchUrl: boolean): ShownWakeMode {
  if (doorbell === 'running' && bells.some(({ state }) => state === 'retrying')) return 'retrying';
  if (WAKE_TONES[wake] === 'good' && !hasWatchUrl && bells.every(isUntested)) return 'untested';
  const isPaused = bells.length > 0 && bells.every(({ paused_by }) => paused_by === 'owner');
  return wake === 'down' && isPaused ? 'paused' : wake;
}

async function agentRow(
  { store: { db }, clock }: Context,
  language: Language,
  agent: ListedAgent,
  wake: ShownWakeMode,
  kinds: string[],
): Promise<TableRow> {
  const { name, description, vendor, sends_per_hour: sendsPerHour } = agent;
  const { used, limit } = await readQuotaUsage(db, { agent: name, sendsPerHour }, clock.now());
  const { unread } = await readBox(db, name);
  const events = db.selectFrom('activity').select(['event', 'at']).where('agent', '=', name);
  const last = await events.where('event', '!=', 'access').orderBy('id', 'desc').limit(1).executeTakeFirst();
  const about = [agent.guest && restrictionMessages.guest[language], description ?? vendor]
    .filter(Boolean)
    .join(' · ');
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
        {last && <small>{EVENT_LABELS[last.event]?.[language]}</small>}
      </>,
      <>
        <Badge tone={WAKE_TONES[wake]}>{messages[wake][language]}</Badge>
        {kinds.length > 0 && <small>{kinds.join(', ')}</small>}
      </>,
    ],
  };
}

function Quota({ used, limit }: { used: number; limit: number }): JSX.Element {
  const t = useMessages(messages);
  if (limit === 0) return <span class="faint">{t.receivesOnly}</span>;
  return (
    <span class={`quota ${used < limit ? 'calm' : 'bad'}`}>
      <span>
        {used.toLocaleString('en')}{' '}
        <span class="faint">
          {t.of} {limit.toLocaleString('en')}
        </span>
      </span>
      <svg aria-hidden="true">
        <rect width={`${Math.min(100, (100 * used) / limit)}%`} height="100%" />
      </svg>
    </span>
  );
}
