// Doctor checks that keys/ is complete, and holds the keys that the database was created with.

import { type DoctorCheck, type DoctorCodes, problemFactory } from '../../platform/doctor-check.ts';
import { reasonOf } from '../../platform/errors.ts';
import { isHomeUsed, openIdentity } from '../access/identity.ts';
import { findUnrecordedKey, readSigningKeys } from './signing-keys.ts';

export const codes = {
  keys_wrong: ['keys', 'error', "a file of `keys/` is missing, damaged, or not the database's"],
  keys_unbound: ['keys', 'error', '`init` did not finish'],
  database_lost: ['audit', 'error', 'the home has been in use, and the database is empty or has no agent'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

const FIX = 'keys/ must be the one from the same backup as the database. No new key can stand in for it.';

export const checks: DoctorCheck[] = [
  {
    name: 'keys',
    *withoutStore({ home }) {
      try {
        readSigningKeys(home);
      } catch (error) {
        yield doctorProblem('keys_wrong', reasonOf(error), FIX);
      }
    },
    async *withStore(context) {
      const { db } = context.store;
      // Check this first: `openIdentity` would write an identity into a database that has none.
      if (!(await db.selectFrom('relay').select('id').executeTakeFirst())) {
        yield isHomeUsed(context.home)
          ? doctorProblem(
              'database_lost',
              'The database is empty, but the home has been in use.',
              'Check database_url. If the database is lost, run: waxbell restore FILE',
            )
          : doctorProblem(
              'keys_unbound',
              'The database has not been tied to any keys yet.',
              'Run: waxbell init',
            );
        return;
      }
      try {
        await openIdentity(context, db, false);
        await findUnrecordedKey(context.home, db);
      } catch (error) {
        yield doctorProblem('keys_wrong', reasonOf(error), FIX);
      }
    },
  },
];
