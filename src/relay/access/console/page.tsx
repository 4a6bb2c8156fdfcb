// What the pages under Access have in common: their heading and tabs.

import type { Context } from 'hono';
import type { Child } from 'hono/jsx';
import { Heading, Tabs } from '../../../console/components.tsx';

const PAGES = {
  Keys: ['/access', 'Who can sign in, and as whom.'],
  Bells: ['/access/bells', 'What wakes each agent when it has mail.'],
  Refusals: ['/access/refusals', 'What the relay turned away. No word of a refused letter is kept.'],
  Alerts: ['/access/alerts', 'What the relay has told you, and whether that arrived.'],
  Audit: ['/access/audit', 'Access against your allowlist, and every box against its seals.'],
} as const;

export function renderAccessPage(
  c: Context,
  title: keyof typeof PAGES,
  content: Child,
): Response | Promise<Response> {
  const [path, lead] = PAGES[title];
  const tabs = Object.entries(PAGES).map(([name, [href]]): [string, string] => [href, name]);
  return c.render(
    <>
      <Heading title="Access" lead={lead} />
      <Tabs label="Access" current={path} tabs={tabs} />
      {content}
    </>,
    { title },
  );
}
