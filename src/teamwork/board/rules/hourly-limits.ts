// Hourly limits on the writes that an agent could repeat without end: new tasks, repeated claims, notes and updates.
// A task's first claim is already bounded by the limit on new tasks, and a worker's claims by each task's attempts.

import { HOUR, secondsToWait } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Caller } from '../../../platform/tools/tool.ts';
import type { BoardReader } from '../store/reader.ts';
import type { BoardTransaction } from '../store/transaction.ts';

const REFUSALS = {
  claims: (limit: number) =>
    `You have used your ${limit} claims for this hour on tasks that had been started before. Nothing was started.`,
  notes: (limit: number) =>
    `You have written your ${limit} notes for this hour. Nothing was changed. To renew your lease, call again without a note.`,
  updates: (limit: number) =>
    `You have made your ${limit} edits and comments for this hour. Nothing was changed.`,
};

/** Counts one claim, note or update, or refuses at the limit. An agent's hour starts at its first counted use. */
export async function countHourlyUse(
  { db, settings, now }: BoardTransaction,
  agent: string,
  kind: keyof typeof REFUSALS,
): Promise<void> {
  const limit = settings[`${kind}_per_hour`];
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

export async function checkNewTaskLimit(
  board: BoardReader,
  { agent, sendsPerHour }: Pick<Caller, 'agent' | 'sendsPerHour'>,
): Promise<void> {
  const { db, settings, now } = board;
  const limit = settings.tasks_per_hour ?? sendsPerHour;
  if (limit === 0) {
    const message = 'Your limit of new tasks is 0. Only your owner can change that.';
    throw new Refusal('quota_exceeded', message, { retry_after_seconds: secondsToWait(HOUR) });
  }
  const newest = db.selectFrom('tasks').select('created_at').orderBy('number', 'desc').limit(1);
  // Counting one author's tasks is slow under a high limit, so first check whether all authors together have reached
  // it.
  const oldestCountedOnBoard = await newest
    .where('number', '<=', (await board.lastNumber()) + 1 - limit)
    .executeTakeFirst();
  if (!oldestCountedOnBoard || oldestCountedOnBoard.created_at <= now - HOUR) return;
  const oldestCountedOfAgent = await newest
    .where('created_by', '=', agent)
    .offset(limit - 1)
    .executeTakeFirst();
  if (!oldestCountedOfAgent || oldestCountedOfAgent.created_at <= now - HOUR) return;
  const seconds = secondsToWait(oldestCountedOfAgent.created_at + HOUR - now);
  const message = `You have created your ${limit} tasks for this hour. Nothing was created. Try again in ${seconds} seconds.`;
  throw new Refusal('quota_exceeded', message, { retry_after_seconds: seconds });
}
