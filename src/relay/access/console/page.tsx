// What the pages under Access have in common: their heading and tabs.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import { Heading, Tabs } from '../../../console/components.tsx';
import { translate } from '../../../platform/messages.ts';
import { messages } from './messages.ts';

const PAGES = {
  Keys: { path: '/access', title: messages.keys, lead: messages.keysLead },
  Agents: { path: '/access/agents', title: messages.agents, lead: messages.agentsLead },
  Bells: { path: '/access/bells', title: messages.bells, lead: messages.bellsLead },
  Refusals: { path: '/access/refusals', title: messages.refusals, lead: messages.refusalsLead },
  Alerts: { path: '/access/alerts', title: messages.alerts, lead: messages.alertsLead },
  Audit: { path: '/access/audit', title: messages.audit, lead: messages.auditLead },
  Devices: { path: '/access/sign-ins', title: messages.devices, lead: messages.devicesLead },
};

export function renderAccessPage(
  c: Context,
  page: keyof typeof PAGES,
  content: Child,
): Response | Promise<Response> {
  const { language } = c.var;
  const t = translate(messages, language);
  const { path, title, lead } = PAGES[page];
  const tabs = Object.values(PAGES).map((each): [string, string] => [each.path, each.title[language]]);
  return c.render(
    <>
      <Heading title={t.access} lead={lead[language]} />
      <div class="access-tabs">
        <Tabs label={t.access} current={path} tabs={tabs} />
      </div>
      {content}
    </>,
    { title: title[language] },
  );
}
