// Whether alerts reach the owner on each channel, as far as the record of deliveries shows. Nothing is sent.

import { iso, MINUTE } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import type { Db } from '../../platform/store/store.ts';
import { type AlertChannel, channelsNotLoaded, configuredAlertChannels } from './channels.ts';
import { attemptsOnChannel } from './pending.ts';

export interface ListedChannel {
  id: string;
  kind: string;
  state: 'working' | 'untested' | 'waiting' | 'failing' | 'not_loaded';
  last_tried_at?: string;
  last_error?: string;
  /** When the oldest alert that has not been tried was raised. */
  waiting_since?: string;
}

/** A running `serve` tries a new alert within seconds, or within three minutes in a burst. */
const OVERDUE_MS = 5 * MINUTE;

export async function listChannels(context: Context): Promise<ListedChannel[]> {
  const { store, settings, clock } = context;
  const notLoaded = await channelsNotLoaded(context);
  return Promise.all(
    configuredAlertChannels(settings).map(async (channel) => {
      const { id, kind } = channel;
      const [last, waiting] = [await lastAttempt(store.db, channel), await oldestUntried(store.db, channel)];
      const conditions = [
        ['not_loaded', notLoaded.some((each) => each.id === id)],
        ['failing', Boolean(last?.error)],
        ['waiting', waiting !== undefined && waiting < clock.now() - OVERDUE_MS],
        ['untested', !last],
      ] as const;
      return {
        id,
        kind,
        state: conditions.find(([, holds]) => holds)?.[0] ?? 'working',
        last_tried_at: iso(last?.tried_at),
        last_error: last?.error ?? undefined,
        waiting_since: iso(waiting),
      };
    }),
  );
}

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
