// What the board's three views have in common: their heading and tabs.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Heading, Tabs } from '../../../console/components.tsx';
import type { Db } from '../../../platform/store/store.ts';
import { tally, usesWorkers, waitingCount } from './standing.ts';

const VIEWS = {
  '/board': 'Who holds what.',
  '/board/inbox': 'What waits for you.',
  '/board/workers': 'Machines and costs.',
};

export async function boardHeading(db: Db, current: keyof typeof VIEWS): Promise<JSX.Element> {
  const waiting = await waitingCount(db);
  const tabs: [string, Child][] = [
    ['/board', 'Tasks'],
    ['/board/inbox', <>Inbox {waiting > 0 && <b class="count">{tally(waiting)}</b>}</>],
  ];
  if (current === '/board/workers' || (await usesWorkers(db))) tabs.push(['/board/workers', 'Workers']);
  return (
    <>
      <Heading title="Board" lead={VIEWS[current]}>
        <a class="button" href="/board/new" aria-keyshortcuts="c">
          Add a task
        </a>
      </Heading>
      <Tabs label="Board" current={current} tabs={tabs} />
    </>
  );
}
