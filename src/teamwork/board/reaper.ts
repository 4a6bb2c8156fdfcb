// Lets time take effect on the board when nobody is looking at it, so that alerts and notices go out.

import type { Chore } from '../../platform/chores/chore.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { preparedQuery } from '../../platform/store/prepared.ts';
import type { Db } from '../../platform/store/store.ts';

const soonest = preparedQuery((db) =>
  db.selectFrom('tasks').select('wake_at').where('wake_at', 'is not', null).orderBy('wake_at').limit(1),
);

export async function nextWake(db: Db): Promise<number> {
  const [task] = await soonest(db);
  return task?.wake_at ?? Number.POSITIVE_INFINITY;
}

export function reaper({ store, clock }: Context, catchUp: () => Promise<void>): Chore {
  return {
    name: 'reap leases',
    pauseMs: 10 * SECOND,
    nudgedBy: (nudge) => store.onHint('board', nudge),
    async run() {
      if ((await nextWake(store.db)) <= clock.now()) await catchUp();
      return nextWake(store.db);
    },
  };
}
