// The `doorbell` process. Of keys/ it opens only the key to subscriptions, and it reads no letter.

import { startChores } from '../platform/chores/chore.ts';
import { alertOnFailure } from '../relay/alerts/failing-chores.ts';
import { bellsIn } from '../relay/doorbell/bells.ts';
import { checkSubscriptionKey } from '../relay/doorbell/callbacks.ts';
import { startHeartbeat } from '../relay/doorbell/heartbeat.ts';
import { ringer, subscriptionRingers } from '../relay/doorbell/ringer.ts';
import { sandboxProblems } from '../relay/doorbell/sandbox-checks.ts';
import { closeStoreOnFailure, openContext, type ProcessDeps, type Stoppable } from './context.ts';
import { watchSchema } from './schema-watch.ts';
import type { Supervisor } from './supervisor.ts';

export async function startDoorbell(
  surroundings: ProcessDeps,
  supervisor?: Supervisor,
): Promise<Stoppable & { bells: number }> {
  const opened = await openContext('doorbell', surroundings);
  const context = { ...opened, onFailing: alertOnFailure(opened) };
  return closeStoreOnFailure(context, async () => {
    checkSubscriptionKey(context.home);
    const ringers = bellsIn(context.settings).map((bell) => ringer(context, bell));
    for await (const { detail, fix } of sandboxProblems(context)) context.log.warn(`${detail} ${fix}`);
    const stopChores = startChores(
      [
        await startHeartbeat(context),
        watchSchema(context, 'doorbell', supervisor),
        subscriptionRingers(context),
        ...ringers,
      ],
      context,
    );
    return {
      bells: ringers.length,
      async stop() {
        await stopChores();
        await context.store.close();
      },
    };
  });
}
