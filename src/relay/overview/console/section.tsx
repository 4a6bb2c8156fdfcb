// The first page: what is left to set up, the relay's health, its agents, rooms and contacts, and the last day's traffic.

import { type Context, Hono } from 'hono';
import { Heading, Panel } from '../../../console/components.tsx';
import type { ConsoleSection } from '../../../console/section.ts';
import { translate } from '../../../platform/messages.ts';
import type { Db } from '../../../platform/store/store.ts';
import { listAgents } from '../../access/agents.ts';
import { CONNECT_PAGE } from '../../access/console/connect/flow.ts';
import { RELAY } from '../../access/names.ts';
import { listChannels } from '../../alerts/status.ts';
import { readAuditState } from '../../audit/console/audit.tsx';
import { listBells } from '../../doorbell/manage.ts';
import { SettingsProblems } from '../../settings/console/problems.tsx';
import { listSettingsProblems } from '../../settings/problems.ts';
import { agentTable } from './agents.tsx';
import { Charts, readLastDay } from './charts.tsx';
import { firstRunList, handlePublicUrlCheck } from './first-run.tsx';
import { HealthCards } from './health.tsx';
import { messages } from './messages.ts';
import { recipientPanels } from './recipients.tsx';

const STYLE = `
.first-run summary { color: var(--ink); font-weight: 600; } .first-run p { overflow-wrap: anywhere; }
.thirds { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: .875rem; }
.health { text-decoration: none; } .health:hover { border-color: var(--edge); }
.health h2, .chart h3 { color: var(--faint); font-size: .8125rem; font-weight: 500; }
.health b, .chart b { font-size: 1.25rem; line-height: 1.5; }
.health b::before { content: ""; display: inline-block; width: .55rem; height: .55rem; margin-right: .5rem; border-radius: 50%; background: var(--tone); vertical-align: .1em; }
.quota { display: grid; gap: .2rem; white-space: nowrap; }
.quota svg { width: 6.5rem; height: .3rem; border-radius: 1rem; background: var(--rule); fill: var(--tone); }
.chart { display: grid; gap: .4rem; }
.chart figcaption { display: grid; grid-template-columns: auto 1fr; align-items: baseline; column-gap: .5rem; }
.chart h3 { grid-column: 1 / 3; } .chart figcaption small { text-align: right; }
.chart svg { width: 100%; height: 4.5rem; fill: color-mix(in srgb, var(--tone) 78%, var(--card)); }
.chart rect:hover { fill: var(--tone); } .chart .zero { fill: var(--rule); }
.chart > small { display: flex; justify-content: space-between; font-size: .75rem; }
@media (max-width: 44rem) {
  .thirds { grid-template-columns: minmax(0, 1fr); gap: .5rem; }
  .health { display: grid; grid-template-columns: 6rem minmax(0, 1fr); align-items: baseline; padding-block: .6rem; }
  .health b { font-size: 1rem; } .health small { grid-column: 2; }
  .chart svg { height: 3.25rem; }
}
`;

const overview: ConsoleSection = {
  path: '/',
  position: 10,
  title: messages.overview,
  icon: 'M4 20V11M10 20V4M16 20v-7M21 20H3',
  style: STYLE,
  changeToken: ({ store }) =>
    store.db.selectFrom('activity').select('id').orderBy('id', 'desc').limit(1).execute(),
  routes: () => new Hono().get('/', renderOverview).post('/check-public-url', handlePublicUrlCheck),
};

async function renderOverview(c: Context): Promise<Response> {
  const { relay, language } = c.var;
  const { db } = relay.store;
  const t = translate(messages, language);
  const [agents, bells, channels] = [
    await listAgents(relay),
    await listBells(relay),
    await listChannels(relay),
  ];
  const hasLetter = await hasAnyLetter(db);
  const connect = (
    <a class="button" href={CONNECT_PAGE}>
      {t.connect}
    </a>
  );
  return c.render(
    <>
      <Heading title={t.overview} />
      <SettingsProblems problems={await listSettingsProblems(relay)} />
      {await firstRunList(relay, language, { agents, channels, hasLetter })}
      <HealthCards bells={bells} audit={await readAuditState(relay)} channels={channels} />
      {agents.length > 0 && (
        <Panel title={t.agents} actions={connect}>
          {await agentTable(relay, language, agents, bells)}
        </Panel>
      )}
      {await recipientPanels(relay, language)}
      {hasLetter && (
        <Panel title={t.lastDay}>
          <Charts {...(await readLastDay(db, relay.clock.now()))} />
        </Panel>
      )}
    </>,
    { title: t.overview },
  );
}

/** The relay's own notices do not count. */
async function hasAnyLetter(db: Db): Promise<boolean> {
  const senders = db.selectFrom('boxes').select('name').where('sent', '>', 0).where('name', '!=', RELAY);
  return (await senders.limit(1).executeTakeFirst()) !== undefined;
}

export const sections = [overview];
