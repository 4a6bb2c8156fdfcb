// Whether the audit runs when it should, and what it last found. No audit is run.

import { CronCalendar } from '../../platform/chores/calendar.ts';
import { iso, MINUTE } from '../../platform/clock.ts';
import type { Home } from '../../platform/config/home.ts';
import { type DoctorCheck, type DoctorProblem, doctorError } from '../../platform/doctor-check.ts';
import { reasonOf } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { readAllowlist } from '../access/allowlist/allowlist.ts';
import { readLastAudit } from './last-audit.ts';
import { auditSettings } from './settings.ts';

/** Time for an audit that is due to finish. */
const OVERDUE_AFTER_MS = 30 * MINUTE;

export const checks: DoctorCheck[] = [
  {
    name: 'allowlist',
    *withoutStore({ home }) {
      try {
        if (readAllowlist(home)) return;
        const fix = 'Put the file back, or write down access as it is now with: waxbell audit accept --all';
        yield doctorError('allowlist_unreadable', `${home.allowlistFile} is missing or empty.`, fix);
      } catch (error) {
        yield doctorError('allowlist_unreadable', reasonOf(error), 'Mend the file, then run: waxbell audit');
      }
    },
  },
  {
    name: 'audit',
    async *withStore({ home, store: { db }, settings, clock }) {
      const last = await readLastAudit(db);
      if (last?.failure) {
        const detail = `The audit of ${iso(last.ran_at)} could not finish: ${last.failure}`;
        yield doctorError('audit_failed', detail, 'To try again, run: waxbell audit');
      } else if (last?.findings.length) {
        const detail = `The audit of ${iso(last.ran_at)} found: ${[...new Set(last.findings)].join(', ')}.`;
        yield doctorError(
          'audit_findings',
          detail,
          'To see each finding and how to settle it, run: waxbell audit',
        );
      }

      const { schedule, timezone } = settings.get(auditSettings);
      const relay = await db.selectFrom('relay').select('created_at').executeTakeFirst();
      const since = last?.ran_at ?? relay?.created_at ?? clock.now();
      const missed = new CronCalendar(schedule, timezone).lastDue(since, clock.now() - OVERDUE_AFTER_MS);
      if (missed !== undefined) {
        const fix = 'Start the relay, which makes it up, or run: waxbell audit';
        yield doctorError('audit_overdue', `The audit that was due at ${iso(missed)} has not run.`, fix);
      }
      yield* checkDatabaseLost(home, db);
    },
  },
];

/** A database of the same keys that has no agent opens like any other, and nothing looks wrong until the first audit. */
async function* checkDatabaseLost(home: Home, db: Db): AsyncIterable<DoctorProblem> {
  if (await db.selectFrom('agents').select('name').limit(1).executeTakeFirst()) return;
  if (![...(readAllowlist(home)?.values() ?? [])].some(({ keys }) => keys.length > 0)) return;
  yield doctorError(
    'database_lost',
    'The allowlist names keys, but the database has no agent: it is not the one that they were made in.',
    'Check database_url. If the database is lost, stop the relay and restore a backup before you add any agent.',
  );
}
