// Runs every check. It opens the home step by step, so that whatever is broken becomes a problem in the
// report, and only the checks that need it are left out. It migrates nothing and makes nothing.

import { detectInstall } from '../platform/commands.ts';
import { codes as homeCodes, homeProblems, permissionProblems } from '../platform/config/checks.ts';
import { Settings } from '../platform/config/settings.ts';
import type { Context } from '../platform/context.ts';
import {
  type DoctorCodes,
  type DoctorProblem,
  type DoctorProblems,
  problemFactory,
} from '../platform/doctor-check.ts';
import { codeOf, reasonOf, UsageError } from '../platform/errors.ts';
import { createLog } from '../platform/log.ts';
import { codes as storeCodes, storeProblems } from '../platform/store/checks.ts';
import { databaseUrl, MissingDatabaseError, openStore } from '../platform/store/open.ts';
import type { Store } from '../platform/store/store.ts';
import { isHomeUsed } from '../relay/access/identity.ts';
import type { ProcessDeps } from './context.ts';
import { allMigrations, allSettings, loadAll } from './features.ts';

const codes = {
  settings_invalid: ['settings', 'error', 'a wrong value, an unknown key or an unset variable'],
  database_unreachable: ['database', 'error', 'it cannot be opened'],
  home_unreadable: ['any', 'error', 'this user may not read the home, so the other checks are skipped'],
  check_failed: ['any', 'error', 'the check could not finish'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

/** `skipped` is not a pass: another check's error kept this one from running to its end. */
export type DoctorStatus = 'ok' | 'warning' | 'error' | 'skipped';

export interface DoctorReport {
  healthy: boolean;
  checks: { name: string; status: DoctorStatus }[];
  problems: ({ check: string } & DoctorProblem)[];
}

interface DoctorCheckResult {
  name: string;
  problems: DoctorProblem[];
  complete: boolean;
}

/** Every problem that `doctor` can report. */
export async function allDoctorCodes(): Promise<DoctorCodes> {
  const modules = await loadAll('checks');
  return Object.assign({}, homeCodes, storeCodes, ...modules.map((module) => module.codes), codes);
}

export async function runDoctor({ home, env, clock, logTo }: ProcessDeps): Promise<DoctorReport> {
  const known = await allSettings();
  const modules = await loadAll('checks');
  let settings: Settings | undefined;
  let store: Store | undefined;

  function* readSettings(): Iterable<DoctorProblem> {
    const read = yield* orSettingsProblem(() => new Settings(home, known, env));
    if (read) for (const setting of known) yield* orSettingsProblem(() => read.get(setting));
    settings = read;
  }

  async function* openDatabase(from: Settings): AsyncIterable<DoctorProblem> {
    // A wrong database_url is reported by the check of the settings.
    from.get(databaseUrl);
    try {
      store = await openStore(home, from, { create: false });
    } catch (error) {
      const fix = 'If the database is lost or damaged, restore a backup into an empty one.';
      // The error's own message suggests `init`, which refuses a home that has been in use.
      const isLost = error instanceof MissingDatabaseError && isHomeUsed(home);
      const detail = isLost ? `The database at ${error.file} is missing or empty.` : reasonOf(error);
      yield doctorProblem('database_unreachable', detail, fix);
    }
    if (store) yield* storeProblems(store, from, await allMigrations());
  }

  const folder = await runCheck('home', () => homeProblems(home));
  const permissions = await runCheck('permissions', !hasError(folder) && (() => permissionProblems(home)));
  // To a user who cannot read the home, intact keys and an intact database would look lost.
  const results = [folder, permissions, await runCheck('settings', permissions.complete && readSettings)];
  const install = detectInstall(home, env);
  const offline = settings && { home, install, settings, clock, log: createLog('doctor', 'warn', logTo) };
  const database = await runCheck('database', offline && (() => openDatabase(offline.settings)));
  const online: Context | undefined =
    offline && store && !hasError(database) ? { ...offline, store } : undefined;
  results.push(database);

  for (const { name, withoutStore, withStore } of modules.flatMap(({ checks }) => checks)) {
    const first = await runCheck(name, withoutStore ? offline && (() => withoutStore(offline)) : () => []);
    const shouldCheckStore = withStore && !hasError(first);
    const second = await runCheck(name, shouldCheckStore ? online && (() => withStore(online)) : () => []);
    results.push({
      name,
      problems: [...first.problems, ...second.problems],
      complete: first.complete && second.complete,
    });
  }
  await store?.close();
  return reportOf(results);
}

/** `findProblems` is missing if something that the check needs is broken. */
async function runCheck(
  name: string,
  findProblems: (() => DoctorProblems) | undefined | false,
): Promise<DoctorCheckResult> {
  const problems: DoctorProblem[] = [];
  try {
    if (findProblems) for await (const problem of findProblems()) problems.push(problem);
    return { name, problems, complete: Boolean(findProblems) };
  } catch (error) {
    // A wrong setting has been reported once already.
    if (!(error instanceof UsageError)) problems.push(failure(name, error));
    return { name, problems, complete: false };
  }
}

function failure(name: string, error: unknown): DoctorProblem {
  const detail = `The check of ${name} could not finish: ${reasonOf(error)}`;
  return codeOf(error) === 'EACCES'
    ? doctorProblem('home_unreadable', detail, 'Run waxbell as the user who owns the home.')
    : doctorProblem('check_failed', detail, 'Fix any other problem first, then run: waxbell doctor');
}

function* orSettingsProblem<T>(read: () => T): Generator<DoctorProblem, T | undefined> {
  try {
    return read();
  } catch (error) {
    const fix =
      'Correct it. Until then a relay that runs keeps its last good settings. doctor needs the variables of both serve and doorbell.';
    yield doctorProblem('settings_invalid', reasonOf(error), fix);
    return undefined;
  }
}

function hasError({ problems }: DoctorCheckResult): boolean {
  return problems.some(({ severity }) => severity === 'error');
}

function statusOf(result: DoctorCheckResult): DoctorStatus {
  if (hasError(result)) return 'error';
  if (!result.complete) return 'skipped';
  return result.problems.length > 0 ? 'warning' : 'ok';
}

function reportOf(results: DoctorCheckResult[]): DoctorReport {
  const checks = results.map((result) => ({ name: result.name, status: statusOf(result) }));
  return {
    healthy: checks.every(({ status }) => status === 'ok' || status === 'warning'),
    checks,
    problems: results.flatMap(({ name, problems }) =>
      problems.map((problem) => ({ check: name, ...problem })),
    ),
  };
}
