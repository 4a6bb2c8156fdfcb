// The `doorbell` process. The only file it reads in keys/ is the key that decrypts subscription callbacks. It reads
// no letter.

import { startChores } from '../platform/chores/chore.ts';
import { alertOnChoreFailure } from '../relay/alerts/failing-chores.ts';
import { sandboxProblems } from '../relay/doorbell/checks.ts';
import { startHeartbeat } from '../relay/doorbell/heartbeat.ts';
import { bellChore, subscriptionsChore } from '../relay/doorbell/ringing/ringer.ts';
import { configuredBells } from '../relay/doorbell/settings.ts';
import { checkSubscriptionKey } from '../relay/doorbell/subscriptions/callbacks.ts';
import { closeStoreOnFailure, openContext, type ProcessDeps, type Stoppable } from './context.ts';
import { watchSchema } from './schema-watch.ts';
import type { Supervisor } from './supervisor.ts';

export async function startDoorbell(
  deps: ProcessDeps,
  supervisor?: Supervisor,
): Promise<Stoppable & { bells: number }> {
  const opened = await openContext('doorbell', deps);
  const context = { ...opened, onFailing: alertOnChoreFailure(opened) };
  return closeStoreOnFailure(context, async () => {
    checkSubscriptionKey(context.home);
    const ringers = configuredBells(context.settings).map((bell) => bellChore(context, bell));
    for await (const { detail, fix } of sandboxProblems(context)) context.log.warn(`${detail} ${fix}`);
    const stopChores = startChores(
      [
        await startHeartbeat(context),
        watchSchema(context, 'doorbell', supervisor),
        subscriptionsChore(context),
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
