// Each running process stores a report of its settings, so that any other can say what is in force.

import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { SECOND } from '../clock.ts';
import type { Context } from '../context.ts';
import { tryParseJson } from '../json.ts';
import { defineExpiry } from '../store/expiry.ts';
import { type Migration, notNull, primaryKey } from '../store/migrate.ts';
import { lastChangedAt, readSources, sourcesDigest } from './sources.ts';

export type ProcessName = 'serve' | 'doorbell';

declare module '../store/store.ts' {
  interface Tables {
    /** `report` is a SettingsReport, as JSON. */
    running_settings: { id: string; process: ProcessName; alive_until: number; report: string };
  }
}

export const runningSettingsMigration: Migration = {
  name: '0041-running-settings',
  up: ({ schema }) =>
    schema
      .createTable('running_settings')
      .addColumn('id', 'text', primaryKey)
      .addColumn('process', 'text', notNull)
      .addColumn('alive_until', 'bigint', notNull)
      .addColumn('report', 'text', notNull)
      .execute(),
};

export const runningSettingsExpiry = defineExpiry('running_settings', ['id'], (eb, { now }) =>
  eb('alive_until', '<', now),
);

const reportSchema = z.object({
  /** The digest of the files as the process last judged them, good or not. */
  seen: z.string().optional(),
  /** Why it has not taken them up, and when that has lasted long enough for an alert. */
  refused: z.object({ reason: z.string(), alert_at: z.number() }).optional(),
  needs_restart: z.array(z.string()),
  /** Its bells or alert channels, with no secret. */
  loaded: z.array(z.unknown()),
});

export type SettingsReport = z.output<typeof reportSchema>;

export type RunningSettings = SettingsReport & { process: ProcessName };

export const REPORT_INTERVAL_MS = 10 * SECOND;
const REPORT_TTL_MS = 3 * REPORT_INTERVAL_MS;
/** A process takes up a change within two seconds. */
const TAKE_UP_MS = 2.5 * SECOND;
const RECHECK_MS = 50;

/** The same after a restart, so that the report of a process that crashed is replaced. */
function reportId({ home }: Context, process: ProcessName): string {
  return `${process} ${hostname()}:${home.root}`;
}

export async function storeReport(
  context: Context,
  process: ProcessName,
  report: SettingsReport,
): Promise<void> {
  const fields = { alive_until: context.clock.now() + REPORT_TTL_MS, report: JSON.stringify(report) };
  await context.store.write(({ db }) =>
    db
      .insertInto('running_settings')
      .values({ id: reportId(context, process), process, ...fields })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(fields))
      .execute(),
  );
}

export async function deleteReport(context: Context, process: ProcessName): Promise<void> {
  await context.store.write(({ db }) =>
    db.deleteFrom('running_settings').where('id', '=', reportId(context, process)).execute(),
  );
}

export async function readRunningSettings({ store, clock }: Context): Promise<RunningSettings[]> {
  const live = store.db.selectFrom('running_settings').selectAll().where('alive_until', '>', clock.now());
  return (await live.orderBy('id', 'desc').execute()).flatMap(({ process, report }) => {
    const { data } = reportSchema.safeParse(tryParseJson(report));
    return data ? { ...data, process } : [];
  });
}

/** Just after an edit, first waits for the processes to judge it, so that a check does not report a passing state. */
export async function readSettledSettings(context: Context): Promise<RunningSettings[]> {
  const deadline = Math.min(lastChangedAt(context.home), Date.now()) + TAKE_UP_MS;
  let reports = await readRunningSettings(context);
  while (Date.now() < deadline && reports.some(({ seen }) => seen && seen !== currentDigest(context))) {
    await sleep(RECHECK_MS);
    reports = await readRunningSettings(context);
  }
  return reports;
}

function currentDigest({ home }: Context): string | undefined {
  try {
    return sourcesDigest(readSources(home));
  } catch {
    // The processes report an unreadable file themselves.
    return undefined;
  }
}

/** What the running processes of one kind have loaded, or nothing if none runs. */
export function loadedBy<T>(
  reports: RunningSettings[],
  process: ProcessName,
  schema: z.ZodType<T>,
): T[] | undefined {
  const own = reports.filter((report) => report.process === process);
  if (own.length === 0) return undefined;
  return own.flatMap(({ loaded }) => z.array(schema).safeParse(loaded).data ?? []);
}
