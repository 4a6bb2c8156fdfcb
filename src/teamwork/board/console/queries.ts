// The console's counts and change token. Each query stops after a fixed number of rows, however many tasks are stored.

import { SECOND } from '../../../platform/clock.ts';
import type { Context } from '../../../platform/context.ts';
import { preparedQuery } from '../../../platform/store/prepared.ts';
import type { Db } from '../../../platform/store/store.ts';
import { ONLINE_SECONDS } from '../../delegation/tools.ts';
import { TASK_STATUSES, type TaskStatus } from '../fields.ts';

/** Counting stops here. */
const COUNT_LIMIT = 1000;
/**
 * The change token covers this many tasks of each status and of the inbox. A change to any other task triggers no live
 * update.
 */
const WATCHED_PER_LIST = 25;

const tasks = (db: Db) => db.selectFrom('tasks');
const waiting = (db: Db) => tasks(db).where('waiting_since', 'is not', null).orderBy('waiting_since');
const newest = (db: Db, status: TaskStatus) =>
  tasks(db).where('status', '=', status).orderBy('number', 'desc');

async function countRows(db: Db, rows: ReturnType<typeof tasks>): Promise<number> {
  const capped = rows.select((eb) => eb.lit(1).as('one')).limit(COUNT_LIMIT);
  const counting = db.selectFrom(capped.as('some')).select(({ fn }) => fn.countAll<number>().as('count'));
  return (await counting.executeTakeFirstOrThrow()).count;
}

export function countWaiting(db: Db): Promise<number> {
  return countRows(db, waiting(db));
}

export function countWithStatus(db: Db, status: TaskStatus): Promise<number> {
  return countRows(db, newest(db, status));
}

export function formatCappedCount(count: number): string {
  return count < COUNT_LIMIT ? String(count) : `${COUNT_LIMIT - 1}+`;
}

/** A document's MAC changes whenever the document does. */
const watchedMacs = preparedQuery((db) =>
  [waiting(db), ...TASK_STATUSES.map((status) => newest(db, status))]
    .map((rows) => db.selectFrom(rows.select('mac').limit(WATCHED_PER_LIST).as('watched')).select('mac'))
    .reduce((all, more) => all.unionAll(more)),
);

export function boardChangeToken({ store: { db }, clock }: Context): Promise<unknown> {
  const online = db.selectFrom('workers').where('seen_at', '>', clock.now() - ONLINE_SECONDS * SECOND);
  return Promise.all([watchedMacs(db), online.select('id').orderBy('id').execute()]);
}

export async function hasSchedules(db: Db): Promise<boolean> {
  return Boolean(await tasks(db).select('id').where('repeat_at', 'is not', null).limit(1).executeTakeFirst());
}

/** Whether a worker has been heard from lately, or has ever run anything. */
export async function usesWorkers(db: Db): Promise<boolean> {
  const worker = db.selectFrom('workers').select('id').limit(1);
  const invocation = db.selectFrom('task_runs').select('day').where('day', 'is not', null).orderBy('day');
  return Boolean((await worker.executeTakeFirst()) ?? (await invocation.limit(1).executeTakeFirst()));
}
