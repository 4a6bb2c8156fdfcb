// Whether the running processes have taken up the files.

import { readSettledSettings } from '../../platform/config/running.ts';
import { type DoctorCheck, type DoctorCodes, problemFactory } from '../../platform/doctor-check.ts';
import { settingsProblemsIn } from './problems.ts';

export const codes = {
  settings_not_loaded: [
    'reload',
    'error',
    'a running process cannot use the files, and keeps its last good settings',
  ],
  restart_needed: ['reload', 'warning', 'a host, a port or `database_url` has changed since the start'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

export const checks: DoctorCheck[] = [
  {
    name: 'reload',
    async *withStore(context) {
      for (const { code, detail, fix } of settingsProblemsIn(await readSettledSettings(context)))
        yield doctorProblem(code, detail.en, fix.en);
    },
  },
];
