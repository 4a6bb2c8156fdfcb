// Which letters each folder holds, and in what order.

import { sql } from 'kysely';
import type { Db } from '../../../platform/store/store.ts';
import type { InboxFilter } from './list.ts';

const ORDERS = {
  unread: { column: 'seq', oldestFirst: true },
  all: { column: 'seq', oldestFirst: false },
  sent: { column: 'sent_seq', oldestFirst: false },
  thread: { column: 'thread_seq', oldestFirst: true },
} as const;

/** A listing's `position` is a value of this column. */
export function folderOrder({ folder }: Pick<InboxFilter, 'folder'>): (typeof ORDERS)[keyof typeof ORDERS] {
  return ORDERS[folder];
}

/** The letters that pass every filter but `query`, in the folder's order. */
export function selectFolder(db: Db, agent: string, filter: InboxFilter) {
  const { folder, from, thread, after_seq, position } = filter;
  const { column, oldestFirst } = folderOrder(filter);
  let letters =
    column === 'thread_seq'
      ? selectOneCopyOfEachSend(db, agent)
      : db.selectFrom('letters').where(folder === 'sent' ? 'sender' : 'box', '=', agent);
  if (folder === 'unread') letters = letters.where('read_at', 'is', null);
  // The unread and thread indexes are more selective than the sender's. `sender || ''` stops SQLite using the latter.
  const sender = folder === 'all' && thread === undefined ? sql`sender` : sql`sender || ''`;
  if (from !== undefined) letters = letters.where(sender, '=', from);
  if (thread !== undefined) letters = letters.where('thread', '=', thread);
  if (after_seq !== undefined) letters = letters.where(column, '>', after_seq);
  if (position !== undefined) letters = letters.where(column, oldestFirst ? '>' : '<', position);
  return letters.orderBy(column, oldestFirst ? 'asc' : 'desc');
}

/**
 * What the agent sent and received. Of a send with copies it selects the agent's own, or else the first. The caller
 * must name a thread: `|| ''` stops SQLite using any index but the thread's.
 */
export function selectOneCopyOfEachSend(db: Db, agent: string) {
  return db.selectFrom('letters').where((eb) => {
    const preferredCopy = eb
      .selectFrom('letters as copy')
      .select('copy.id')
      .whereRef('copy.thread', '=', 'letters.thread')
      .whereRef('copy.thread_seq', '=', 'letters.thread_seq')
      .where(sql<boolean>`(copy.box || '' = ${agent} or copy.sent_seq < letters.sent_seq)`);
    const isSent = eb(sql`sender || ''`, '=', agent);
    return eb(sql`box || ''`, '=', agent).or(isSent.and(eb.not(eb.exists(preferredCopy))));
  });
}
