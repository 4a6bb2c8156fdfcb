// How long the activity log and ended credentials are kept.

import { sql } from 'kysely';
import { DAY } from '../../platform/clock.ts';
import { firstIdAt } from '../../platform/ids.ts';
import { expiry } from '../../platform/store/expiry.ts';

/** No quota holds refusals back, so age alone would let an agent in a loop fill the disk. */
const MAX_REFUSALS = 100_000;

/** Written out, so that the database can tell that its index of refusals applies. */
const isRefusal = sql<boolean>`event = 'refusal'`;

export const agentsExpiries = [
  expiry('activity', ['id'], (eb, { historyFrom }) => eb('id', '<', firstIdAt(historyFrom))),

  expiry('activity', ['id'], (eb) => {
    const newestFirst = eb.selectFrom('activity').select('id').where(isRefusal).orderBy('id', 'desc');
    return eb.and([isRefusal, eb('id', '<=', newestFirst.limit(1).offset(MAX_REFUSALS))]);
  }),

  expiry('credentials', ['id'], (eb, { now }) =>
    eb.and([
      eb('type', 'in', ['pairing', 'code', 'access', 'refresh', 'subscription']),
      eb('revoked_at', '<', now - DAY).or('expires_at', '<', now - DAY),
    ]),
  ),

  // One that another row names stays: `key list` follows parents, and the audit follows successors.
  expiry('credentials', ['id'], (eb, { historyFrom }) => {
    const namedAs = (column: 'parent' | 'replaced_by') =>
      eb.selectFrom('credentials').select(column).where(column, 'is not', null);
    return eb.and([
      eb('type', 'in', ['key', 'grant', 'watch']),
      eb('revoked_at', '<', historyFrom).or('expires_at', '<', historyFrom),
      eb('id', 'not in', namedAs('parent')),
      eb('id', 'not in', namedAs('replaced_by')),
    ]);
  }),
];
