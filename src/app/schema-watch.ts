// Detects that a newer waxbell has migrated the database while this process still runs the old code.

import type { Chore } from '../platform/chores/chore.ts';
import { SECOND, utcDate } from '../platform/clock.ts';
import type { Context } from '../platform/context.ts';
import { compareSchema } from '../platform/store/migrate.ts';
import { messages } from '../relay/alerts/messages.ts';
import { raiseAlertInOwnTransaction } from '../relay/alerts/raise.ts';
import { allMigrations } from './features.ts';
import type { Supervisor } from './supervisor.ts';

/** Restarts this process if it has a supervisor, and otherwise asks the owner to. */
export function watchSchema(context: Context, process: string, supervisor?: Supervisor): Chore {
  const { store, clock } = context;
  return {
    name: 'watch the schema',
    pauseMs: 10 * SECOND,
    async run() {
      if (!(await compareSchema(store, store.db, await allMigrations())).newer) return;
      if (supervisor) return supervisor.restart();
      await raiseAlertInOwnTransaction(context, {
        type: 'relay.outdated',
        title: messages.outdatedTitle,
        text: messages.outdated(process),
        data: { process },
        once: `${process}:${utcDate(clock.now())}`,
      });
    },
  };
}
