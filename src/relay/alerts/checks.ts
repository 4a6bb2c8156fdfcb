// Whether alerts reach the owner, as far as the record of deliveries shows. Nothing is sent.

import { iso, MINUTE } from '../../platform/clock.ts';
import { type DoctorCheck, type DoctorCodes, problemFactory } from '../../platform/doctor-check.ts';
import type { Db } from '../../platform/store/store.ts';
import { type AlertChannel, channelsNotLoaded, configuredAlertChannels } from './channels.ts';
import { attemptsOnChannel } from './pending.ts';

export const codes = {
  alerts_none: ['alerts', 'warning', 'there is no channel'],
  alerts_not_loaded: ['alerts', 'error', 'a channel is in the file, and the running relay does not have it'],
  alerts_untested: ['alerts', 'warning', 'nothing has been sent to a channel yet'],
  alerts_failing: ['alerts', 'error', 'the last delivery to a channel failed'],
  alerts_waiting: ['alerts', 'error', 'an alert has waited five minutes without an attempt'],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

/** A running `serve` tries a new alert within seconds. */
const OVERDUE_MS = 5 * MINUTE;

export const checks: DoctorCheck[] = [
  {
    name: 'alerts',
    *withoutStore({ settings }) {
      if (configuredAlertChannels(settings).length > 0) return;
      const fix = 'Add a channel in the console, or run: waxbell alert add --kind ntfy --url URL';
      yield doctorProblem('alerts_none', 'No alert can reach you.', fix);
    },
    async *withStore(context) {
      const { store, settings, clock } = context;
      const notLoaded = await channelsNotLoaded(context);
      for (const channel of configuredAlertChannels(settings)) {
        const { id } = channel;
        const last = await lastAttempt(store.db, channel);
        const waiting = await oldestUntried(store.db, channel);
        if (notLoaded.some((each) => each.id === id)) {
          const fix = 'Correct the settings, and check that the relay reads this file.';
          yield doctorProblem('alerts_not_loaded', `The running relay has not taken up ${id}.`, fix);
        } else if (last?.error) {
          const detail = `The last alert to ${id} failed, at ${iso(last.tried_at)}: ${last.error}.`;
          const fix = 'Fix the channel or its settings, and run: waxbell alert test';
          yield doctorProblem('alerts_failing', detail, fix);
        } else if (waiting !== undefined && waiting < clock.now() - OVERDUE_MS) {
          const detail = `An alert of ${iso(waiting)} has not been sent to ${id}.`;
          yield doctorProblem('alerts_waiting', detail, 'Start the relay with: waxbell start');
        } else if (!last) {
          yield doctorProblem(
            'alerts_untested',
            `Nothing has been sent to ${id} yet.`,
            'Run: waxbell alert test',
          );
        }
      }
    },
  },
];

/** If several attempts share a millisecond, returns the attempt for the newest alert. */
function lastAttempt(db: Db, channel: AlertChannel) {
  const attempts = db.selectFrom('alert_deliveries').selectAll().where(attemptsOnChannel(channel));
  return attempts.orderBy('tried_at', 'desc').orderBy('alert', 'desc').limit(1).executeTakeFirst();
}

async function oldestUntried(db: Db, channel: AlertChannel): Promise<number | undefined> {
  const oldest = await db
    .selectFrom('alerts')
    .select('raised_at')
    .where('settled_at', 'is', null)
    .where(
      'id',
      'not in',
      db.selectFrom('alert_deliveries').select('alert').where(attemptsOnChannel(channel)),
    )
    .orderBy('id')
    .limit(1)
    .executeTakeFirst();
  return oldest?.raised_at;
}
