// What `waxbell log` shows: who did what, with which key. It holds no text of any letter.

import { iso } from '../../platform/clock.ts';
import { firstIdAt, orderedId } from '../../platform/ids.ts';
import { preparedInsert } from '../../platform/store/prepared.ts';
import type { Db, Tx } from '../../platform/store/store.ts';

export interface ActivityEvent {
  /** `send`, `refusal`, `mark`, `access`, or an event name that a feature defines. */
  event: string;
  agent?: string;
  key_id?: string;
  [detail: string]: unknown;
}

export interface ActivityFilter {
  agent?: string;
  keyId?: string;
  since?: number;
}

const PAGE_SIZE = 500;

const insertActivity = preparedInsert('activity', ['id', 'at', 'event', 'agent', 'key_id', 'data']);

export async function recordActivity({ db }: Tx, at: number, ...activities: ActivityEvent[]): Promise<void> {
  const rows = activities.map(({ event, agent = null, key_id = null, ...data }) => {
    return { id: orderedId(at), at, event, agent, key_id, data: JSON.stringify(data) };
  });
  await insertActivity(db, rows);
}

/** Oldest first. */
export async function* readActivity(
  db: Db,
  filter: ActivityFilter,
): AsyncIterable<ActivityEvent & { at: string }> {
  let query = db.selectFrom('activity').selectAll().orderBy('id').limit(PAGE_SIZE);
  if (filter.agent !== undefined) query = query.where('agent', '=', filter.agent);
  if (filter.keyId !== undefined) query = query.where('key_id', '=', filter.keyId);

  let after = firstIdAt(filter.since ?? 0);
  for (;;) {
    const page = await query.where('id', '>', after).execute();
    for (const { id, at, event, agent, key_id, data } of page) {
      const who = { agent: agent ?? undefined, key_id: key_id ?? undefined };
      yield { at: iso(at), event, ...who, ...JSON.parse(data) };
      after = id;
    }
    if (page.length < PAGE_SIZE) return;
  }
}
