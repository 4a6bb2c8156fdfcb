import { defineExpiry, type Expiry } from '../platform/store/expiry.ts';

/** A row goes once nothing is left to read in its thread. The letters must be old too, or a retry could undo an erase. */
export function expiresWithThread(table: 'a2a_tasks' | 'contact_letters' | 'contact_answers'): Expiry {
  return defineExpiry(table, ['id'], (eb, { historyFrom }) => {
    const kept = eb
      .selectFrom('letters')
      .select('letters.id')
      .whereRef('letters.thread', '=', `${table}.thread`)
      .where((letter) => letter('pruned', 'is', null).or('stored_at', '>=', historyFrom));
    return eb.not(eb.exists(kept));
  });
}
