// The `doorbell` process. The only file it reads in keys/ is the key that decrypts subscription callbacks. It reads
// no letter.

import { startLiveChores } from '../platform/chores/live-chores.ts';
import { Settings } from '../platform/config/settings.ts';
import { settingsWatchChores, validateSettings } from '../platform/config/watch.ts';
import { outboundSettings } from '../platform/outbound/untrusted-urls.ts';
import { databaseUrl } from '../platform/store/open.ts';
import { alertOnChoreFailure } from '../relay/alerts/failing-chores.ts';
import { sandboxProblems } from '../relay/doorbell/checks.ts';
import { startHeartbeat } from '../relay/doorbell/heartbeat.ts';
import { configuredBellChores, registerLoadedBells } from '../relay/doorbell/loaded-bells.ts';
import { subscriptionsChore } from '../relay/doorbell/ringing/ringer.ts';
import { doorbells } from '../relay/doorbell/settings.ts';
import { checkSubscriptionKey } from '../relay/doorbell/subscriptions/callbacks.ts';
import { closeStoreOnFailure, openContext, type ProcessDeps, type Stoppable } from './context.ts';
import { allSettings } from './features.ts';
import { watchSchema } from './schema-watch.ts';
import { logLevel } from './settings.ts';
import type { Supervisor } from './supervisor.ts';

export async function startDoorbell(
  deps: ProcessDeps,
  supervisor?: Supervisor,
): Promise<Stoppable & { bells: number }> {
  const settings = new Settings(deps.home, await allSettings(), deps.env);
  settings.pin([databaseUrl]);
  validateSettings(settings, () => {
    for (const setting of [doorbells, outboundSettings, logLevel]) settings.get<unknown>(setting);
  });
  const opened = await openContext('doorbell', { ...deps, settings });
  const context = { ...opened, onFailing: alertOnChoreFailure(opened) };
  return closeStoreOnFailure(context, async () => {
    checkSubscriptionKey(context.home);
    const ringers = settings.derive(() => configuredBellChores(context));
    for await (const { detail, fix } of sandboxProblems(context)) context.log.warn(`${detail} ${fix}`);
    const ownChores = [
      await startHeartbeat(context),
      watchSchema(context, 'doorbell', supervisor),
      ...settingsWatchChores(context, 'doorbell', () => registerLoadedBells(context)),
      subscriptionsChore(context),
    ];
    const stopChores = startLiveChores(() => [...ownChores, ...ringers()], context);
    return {
      bells: ringers().length,
      async stop() {
        await stopChores();
        await context.store.close();
      },
    };
  });
}
