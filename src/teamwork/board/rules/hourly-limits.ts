// Limits on the writes that an agent could repeat without end. Everything else is bounded by the limit on new
// tasks: a task's first claim, and a worker's claims, which use attempts.

import { HOUR, secondsToWait } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { BoardTransaction } from '../store/transaction.ts';

const REFUSALS = {
  claims: (limit: number) =>
    `You have used your ${limit} claims for this hour on tasks that had been started before. Nothing was started.`,
  notes: (limit: number) =>
    `You have written your ${limit} notes for this hour. Nothing was changed. To renew your lease, call again without a note.`,
};

/** Counts one, or refuses. An agent's hour begins with the first that is counted in it. */
export async function countHourlyUse(
  { db, rules, now }: BoardTransaction,
  agent: string,
  kind: keyof typeof REFUSALS,
): Promise<void> {
  const limit = rules[`${kind}_per_hour`];
  const { since, used } = (await db
    .selectFrom('board_usage')
    .select(['since', 'used'])
    .where('agent', '=', agent)
    .where('kind', '=', kind)
    .where('since', '>', now - HOUR)
    .executeTakeFirst()) ?? { since: now, used: 0 };
  if (used >= limit) {
    const seconds = secondsToWait(since + HOUR - now);
    const message = `${REFUSALS[kind](limit)} The hour ends in ${seconds} seconds.`;
    throw new Refusal('quota_exceeded', message, { retry_after_seconds: seconds });
  }
  const usage = { since, used: used + 1 };
  await db
    .insertInto('board_usage')
    .values({ agent, kind, ...usage })
    .onConflict((conflict) => conflict.columns(['agent', 'kind']).doUpdateSet(usage))
    .execute();
}
