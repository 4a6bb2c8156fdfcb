// The first page: the relay's health, its agents and rooms, and the last day's traffic.

import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { EmptyState, Heading, Panel, ShellCommand } from '../../../console/components.tsx';
import type { ConsoleSection } from '../../../console/section.ts';
import { type ListedAgent, listAgents } from '../../access/agents.ts';
import { listBells } from '../../doorbell/manage.ts';
import { agentTable } from './agents.tsx';
import { Charts, readLastDay } from './charts.tsx';
import { healthCards } from './health.tsx';
import { roomPanel } from './rooms.tsx';

const STYLE = `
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
  title: 'Overview',
  icon: 'M4 20V11M10 20V4M16 20v-7M21 20H3',
  style: STYLE,
  changeToken: ({ store }) =>
    store.db.selectFrom('activity').select('id').orderBy('id', 'desc').limit(1).execute(),
  routes: (relay) =>
    new Hono().get('/', async (c) => {
      const { db } = relay.store;
      const [agents, bells] = [await listAgents(relay), await listBells(relay)];
      const hasMail = await db
        .selectFrom('boxes')
        .select('name')
        .where('seq', '>', 0)
        .limit(1)
        .executeTakeFirst();
      return c.render(
        <>
          <Heading title="Overview" />
          {!hasMail && <NextStep agents={agents} />}
          {await healthCards(relay, bells)}
          {agents.length > 0 && <Panel title="Agents">{await agentTable(relay, agents, bells.bells)}</Panel>}
          {await roomPanel(relay)}
          {hasMail && (
            <Panel title="The last 24 hours">
              <Charts {...(await readLastDay(db, relay.clock.now()))} />
            </Panel>
          )}
        </>,
        { title: 'Overview' },
      );
    }),
};

function NextStep({ agents: [first] }: { agents: ListedAgent[] }): JSX.Element {
  return first ? (
    <EmptyState title="No letters yet">
      <p>Next, connect an assistant's app. This prints the steps:</p>
      <ShellCommand>waxbell agent connect {first.name}</ShellCommand>
    </EmptyState>
  ) : (
    <EmptyState title="Nobody has a box yet">
      <p>Give an assistant its key. Run this on the server, and it will show here:</p>
      <ShellCommand>waxbell agent add grok</ShellCommand>
    </EmptyState>
  );
}

export const sections = [overview];
