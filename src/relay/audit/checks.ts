// `doctor`'s checks of the allowlist, and of when the audit last ran and what it found. They run no audit.

import { CronCalendar } from '../../platform/chores/calendar.ts';
import { iso, MINUTE } from '../../platform/clock.ts';
import type { Home } from '../../platform/config/home.ts';
import {
  type DoctorCheck,
  type DoctorCodes,
  type DoctorProblem,
  problemFactory,
} from '../../platform/doctor-check.ts';
import { reasonOf } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { readAllowlist } from '../access/allowlist/allowlist.ts';
import { readLastAudit } from './last-audit.ts';
import { auditSettings } from './settings.ts';

export const codes = {
  allowlist_unreadable: ['allowlist', 'error', 'the file is missing, empty or broken'],
  audit_findings: ['audit', 'error', "the last audit's findings have not been settled"],
  audit_failed: ['audit', 'error', 'the last audit could not finish'],
  audit_overdue: ['audit', 'error', 'an audit is half an hour late'],
  database_lost: ['audit', 'error', 'the home has been in use, and the database is empty or has no agent'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

/** How long after its due time an audit may finish before it is reported as overdue. */
const OVERDUE_AFTER_MS = 30 * MINUTE;

export const checks: DoctorCheck[] = [
  {
    name: 'allowlist',
    *withoutStore({ home }) {
      try {
        if (readAllowlist(home)) return;
        const fix = 'Put the file back, or write down access as it is now with: waxbell audit accept --all';
        yield doctorProblem('allowlist_unreadable', `${home.allowlistFile} is missing or empty.`, fix);
      } catch (error) {
        yield doctorProblem('allowlist_unreadable', reasonOf(error), 'Fix the file, then run: waxbell audit');
      }
    },
  },
  {
    name: 'audit',
    async *withStore({ home, store: { db }, settings, clock }) {
      const last = await readLastAudit(db);
      if (last?.failure) {
        const detail = `The audit of ${iso(last.ran_at)} could not finish: ${last.failure}`;
        yield doctorProblem('audit_failed', detail, 'To try again, run: waxbell audit');
      } else if (last?.findings.length) {
        const detail = `The audit of ${iso(last.ran_at)} found: ${[...new Set(last.findings)].join(', ')}.`;
        const fix = 'To see each finding and how to resolve it, run: waxbell audit';
        yield doctorProblem('audit_findings', detail, fix);
      }

      const { schedule, timezone } = settings.get(auditSettings);
      const relay = await db.selectFrom('relay').select('created_at').executeTakeFirst();
      const since = last?.ran_at ?? relay?.created_at ?? clock.now();
      const missed = new CronCalendar(schedule, timezone).lastDue(since, clock.now() - OVERDUE_AFTER_MS);
      if (missed !== undefined) {
        const fix = 'Start the relay, which then runs it, or run: waxbell audit';
        yield doctorProblem('audit_overdue', `The audit that was due at ${iso(missed)} has not run.`, fix);
      }
      yield* checkDatabaseLost(home, db);
    },
  },
];

/** A database that matches the keys but has no agent opens without error. Without this check, only an audit would notice. */
async function* checkDatabaseLost(home: Home, db: Db): AsyncIterable<DoctorProblem> {
  if (await db.selectFrom('agents').select('name').limit(1).executeTakeFirst()) return;
  if (![...(readAllowlist(home)?.values() ?? [])].some(({ keys }) => keys.length > 0)) return;
  yield doctorProblem(
    'database_lost',
    'The allowlist names keys, but the database has no agent: it is not the one that they were made in.',
    'Check database_url. If the database is lost, stop the relay and restore a backup before you add any agent.',
  );
}
