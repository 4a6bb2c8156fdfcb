// The scheduled job: prunes old letters, and then has their text cleared out of the database's files.

import type { Chore } from '../../platform/chores/chore.ts';
import { scheduledChore } from '../../platform/chores/scheduled.ts';
import { DAY } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { reasonOf } from '../../platform/errors.ts';
import { raiseAlone } from '../alerts/raise.ts';
import { auditSettings } from '../audit/settings.ts';
import { prune } from './prune.ts';

export function pruner(relay: Relay, days: number, schedule: string): Chore {
  const { store, clock, log, settings, identity } = relay;
  /** Whether pruned text may lie in the files. The process before this one may have been cut off. */
  let lingers = true;

  async function run(dueAt: number, stopping: AbortSignal): Promise<void> {
    let letters = 0;
    for await (const pruned of prune(relay, clock.now() - days * DAY, stopping)) {
      lingers = true;
      letters += pruned;
    }
    if (letters > 0) log.info({ letters }, 'old letters were pruned');
    if (!lingers) return;

    try {
      lingers = !(await store.scrub());
    } catch (error) {
      // Left for the next due time: a disk that is too small for it must not be filled every minute.
      const text = `Old letters were pruned, but their text could not be cleared out of the database's files: ${reasonOf(error)}\nThat needs free disk space of twice the database's size, and is tried again at the next pruning.`;
      return raiseAlone(relay, { type: 'retention.failed', text, once: String(dueAt) });
    }
    if (lingers) throw new Error('Pruned text stays in the database files while another process uses them.');
  }

  const { timezone } = settings.get(auditSettings);
  return scheduledChore(relay, { name: 'prune', schedule, timezone, since: identity.createdAt, run });
}
