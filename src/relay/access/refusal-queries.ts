// Reads refusals back from the activity log: counted by kind, or one by one. A refusal's kind is its cause if it has
// one, and otherwise its code.

import { firstIdAt } from '../../platform/ids.ts';
import type { Db } from '../../platform/store/store.ts';
import type { LoggedRefusal } from './refusal-log.ts';
import { IS_REFUSAL_EVENT } from './tables.ts';

export interface ListedRefusal extends LoggedRefusal {
  id: string;
  at: number;
}

export interface RefusalGroup {
  kind: string;
  count: number;
  latest: number;
  /** One for each different agent and set of details. */
  examples: LoggedRefusal[];
}

export interface RefusalFilter {
  kind?: string;
  agent?: string;
  /** Only those older than the refusal with this id. */
  before?: string;
}

export function kindOf({ cause, code }: LoggedRefusal): string {
  return cause ?? code;
}

export function refusalsSince(db: Db, instant: number) {
  return db.selectFrom('activity').where(IS_REFUSAL_EVENT).where('id', '>', firstIdAt(instant));
}

/** Newest first. */
export async function listRefusals(
  db: Db,
  since: number,
  { kind, agent, before }: RefusalFilter,
  limit: number,
): Promise<ListedRefusal[]> {
  let query = refusalsSince(db, since).selectAll().orderBy('id', 'desc').limit(limit);
  if (agent) query = query.where('agent', '=', agent);
  if (before) query = query.where('id', '<', before);
  if (kind) {
    if (!/^\w+$/.test(kind)) return [];
    query = query.where((eb) => {
      const hasCode = eb('data', 'like', `%"code":"${kind}"%`).and('data', 'not like', '%"cause":%');
      return eb.or([hasCode, eb('data', 'like', `%"cause":"${kind}"%`)]);
    });
  }
  return (await query.execute()).map(({ id, at, agent, key_id, data }) => ({
    ...JSON.parse(data),
    id,
    at,
    agent: agent ?? undefined,
    key_id: key_id ?? undefined,
  }));
}

/** Leaks first, and then the commonest. */
export async function groupRefusals(db: Db, since: number): Promise<RefusalGroup[]> {
  const rows = await refusalsSince(db, since)
    .select(['agent', 'data'])
    .select(({ fn }) => [fn.countAll<number>().as('count'), fn.max('at').as('latest')])
    .groupBy(['agent', 'data'])
    .execute();
  const groups = new Map<string, RefusalGroup>();
  for (const { agent, data, count, latest } of rows) {
    const refusal: LoggedRefusal = { ...JSON.parse(data), agent: agent ?? undefined };
    const kind = kindOf(refusal);
    const group = groups.get(kind) ?? { kind, count: 0, latest, examples: [] };
    group.count += count;
    group.latest = Math.max(group.latest, latest);
    group.examples.push(refusal);
    groups.set(kind, group);
  }
  const isLeak = ({ kind }: RefusalGroup) => Number(kind === 'leak_detected');
  return [...groups.values()].sort((a, b) => isLeak(b) - isLeak(a) || b.count - a.count);
}
