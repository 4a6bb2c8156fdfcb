// The last week's refusals, by kind, and the latest of them one by one.

import { Hono } from 'hono';
import { EmptyState, Panel, Table } from '../../../console/components.tsx';
import { Time } from '../../../console/time.tsx';
import { DAY } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { firstIdAt } from '../../../platform/ids.ts';
import type { Db } from '../../../platform/store/store.ts';
import { IS_REFUSAL_EVENT } from '../tables.ts';
import { renderAccessPage } from './page.tsx';

/** The logged data of a refused tool call, OAuth step or room message. */
interface LoggedRefusal {
  code: string;
  tool?: string;
  kinds?: string[];
  step?: string;
  reason?: string;
  author_id?: string;
}

interface RefusalGroup {
  code: string;
  meaning: string;
  count: number;
  latest: number;
  agents: Set<string>;
  leaks: Set<string>;
}

const LATEST_SHOWN = 30;
const UNAUTHENTICATED_LABEL = 'a stranger';

const MEANINGS: Record<string, string> = {
  leak_detected: 'A secret or an internal address',
  quota_exceeded: 'Over the hourly quota',
  unknown_recipient: 'No such recipient',
  invalid_argument: 'A malformed call',
  forbidden: 'A tool that was not granted',
  not_found: 'No such letter or tool',
  too_large: 'Past a limit of size',
  box_full: "The recipient's box was full",
  idempotency_conflict: 'One idempotency key for two letters',
  tampered: 'A letter that fails its seal',
  pruned: 'A letter whose text is gone',
  no_text: 'A message in a room that has no text',
  unknown_post: 'A reply in a room to an unknown post',
};

export function refusalsSince(db: Db, instant: number) {
  return db.selectFrom('activity').where(IS_REFUSAL_EVENT).where('id', '>', firstIdAt(instant));
}

export function refusalRoutes({ store: { db }, clock }: Context): Hono {
  return new Hono().get('/', async (c) => {
    const since = clock.now() - 7 * DAY;
    const kinds = await groupRefusals(db, since);
    if (kinds.length === 0)
      return renderAccessPage(c, 'Refusals', <EmptyState title="Nothing was refused this week" />);

    const byKind = kinds.map(({ code, meaning, count, latest, agents, leaks }) => ({
      cells: [
        <>
          {meaning}
          <small>{[code, ...leaks].join(' · ')}</small>
        </>,
        count.toLocaleString('en'),
        [...agents].sort().join(', '),
        <Time at={latest} />,
      ],
    }));
    const latest = await refusalsSince(db, since)
      .selectAll()
      .orderBy('id', 'desc')
      .limit(LATEST_SHOWN)
      .execute();
    const latestRows = latest.map(({ at, agent, data }) => {
      const { code, tool, kinds = [], step, reason, author_id }: LoggedRefusal = JSON.parse(data);
      const why = (
        <>
          {code}
          <small>{reason ?? kinds.join(' · ')}</small>
        </>
      );
      const who = (
        <>
          {agent ?? UNAUTHENTICATED_LABEL}
          {author_id && <small>Written by {author_id}</small>}
        </>
      );
      return { cells: [who, why, tool ?? step, <Time at={at} exact />] };
    });
    return renderAccessPage(
      c,
      'Refusals',
      <>
        <Panel title="By kind" aside="The last 7 days">
          <Table columns={['Kind', 'Count', 'Who', 'Latest']} rows={byKind} />
        </Panel>
        <Panel title="Latest">
          <Table columns={['Who', 'Why', 'Call', 'When']} rows={latestRows} />
        </Panel>
      </>,
    );
  });
}

/** The commonest first. */
async function groupRefusals(db: Db, since: number): Promise<RefusalGroup[]> {
  const groups = await refusalsSince(db, since)
    .select(['agent', 'data'])
    .select(({ fn }) => [fn.countAll<number>().as('count'), fn.max('at').as('latest')])
    .groupBy(['agent', 'data'])
    .execute();
  const kinds = new Map<string, RefusalGroup>();
  for (const { agent, data, count, latest } of groups) {
    const { code, step, kinds: leaks = [] }: LoggedRefusal = JSON.parse(data);
    const meaning = MEANINGS[code] ?? (step ? "An app's sign-in" : 'Another refusal');
    const kind = kinds.get(code) ?? { code, meaning, count: 0, latest, agents: new Set(), leaks: new Set() };
    kind.count += count;
    kind.latest = Math.max(kind.latest, latest);
    kind.agents.add(agent ?? UNAUTHENTICATED_LABEL);
    for (const leak of leaks) kind.leaks.add(leak);
    kinds.set(code, kind);
  }
  return [...kinds.values()].sort((a, b) => b.count - a.count);
}
