// A job on a cron schedule, run once per due time however many replicas there are, and caught up after
// downtime. node-cron only wakes the chore: the database records what has been run.

import cron from 'node-cron';
import { withAbort } from '../abort.ts';
import { type Clock, MAX_SKEW_MS, MINUTE } from '../clock.ts';
import { withLease } from '../store/leases.ts';
import { type Migration, notNull, primaryKey } from '../store/migrate.ts';
import type { Store } from '../store/store.ts';
import { CronCalendar } from './calendar.ts';
import type { Chore } from './chore.ts';

declare module '../store/store.ts' {
  interface Tables {
    /** The last due time for which each job ran to its end. */
    scheduled_jobs: { name: string; due_at: number };
  }
}

export const scheduledJobsMigration: Migration = {
  name: '0002-scheduled-jobs',
  up: (db) =>
    db.schema
      .createTable('scheduled_jobs')
      .addColumn('name', 'text', primaryKey)
      .addColumn('due_at', 'bigint', notNull)
      .execute(),
};

export interface ScheduledJob {
  name: string;
  schedule: string;
  timezone?: string;
  /** Due times before this instant are not caught up. */
  since: number;
  run(dueAt: number, stopping: AbortSignal): Promise<void>;
}

export function scheduledChore(context: { store: Store; clock: Clock }, job: ScheduledJob): Chore {
  const { store, clock } = context;
  const calendar = new CronCalendar(job.schedule, job.timezone);

  async function pendingDueTime(): Promise<number | undefined> {
    const last = await store.db
      .selectFrom('scheduled_jobs')
      .select('due_at')
      .where('name', '=', job.name)
      .executeTakeFirst();
    const [done, now] = [last?.due_at ?? job.since, clock.now()];
    return calendar.lastDue(done <= now + MAX_SKEW_MS ? done : 0, now);
  }

  return {
    name: job.name,
    pauseMs: MINUTE,
    triggeredBy(trigger) {
      const tick = cron.schedule(job.schedule, trigger, {
        timezone: job.timezone,
        suppressMissedWarning: true,
      });
      return () => tick.destroy();
    },
    async run(stopping) {
      if ((await pendingDueTime()) === undefined) return;
      await withLease(context, `job:${job.name}`, async (lost) => {
        // Another replica may have run it between the first check and the lease.
        const due_at = await pendingDueTime();
        if (due_at === undefined) return;
        await withAbort({ signals: [stopping, lost] }, (signal) => job.run(due_at, signal));
        await store.write(({ db }) =>
          db
            .insertInto('scheduled_jobs')
            .values({ name: job.name, due_at })
            .onConflict((conflict) =>
              conflict
                .column('name')
                .doUpdateSet({ due_at })
                .where((eb) =>
                  eb('scheduled_jobs.due_at', '<', due_at).or(
                    'scheduled_jobs.due_at',
                    '>',
                    clock.now() + MAX_SKEW_MS,
                  ),
                ),
            )
            .execute(),
        );
      });
    },
  };
}
