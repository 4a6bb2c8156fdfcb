// Tells the owner of background work that keeps failing.

import type { FailureListener } from '../../platform/chores/chore.ts';
import { DAY, iso, utcDate } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { codeOf } from '../../platform/errors.ts';
import { configuredAlertChannels, sendAlerts } from './channels.ts';
import { messages } from './messages.ts';
import { raiseAlertInOwnTransaction, toStoredAlert } from './raise.ts';

export function alertOnChoreFailure(context: Context): FailureListener {
  return ({ chore, since, error }) => {
    // Report only the error's code, since its message can quote a database row.
    const cause = codeOf(error) ? ` (${codeOf(error)})` : '';
    return raiseAlertInOwnTransaction(context, {
      type: 'chore.failing',
      title: messages.choreFailingTitle,
      text: messages.choreFailing(chore, iso(since), cause),
      page: '/',
      data: { chore, since: iso(since) },
      once: `${chore}:${utcDate(context.clock.now())}`,
    });
  };
}

/**
 * For `serve`, which has the channels' settings. If the alert cannot be stored, sends `database.unavailable` directly
 * to each channel, at most once a day.
 */
export function alertOnChoreOrDatabaseFailure(context: Context): FailureListener {
  const storeAlert = alertOnChoreFailure(context);
  const sentAt = new Map<string, number>();

  async function sendUnstored(stopping: AbortSignal): Promise<void> {
    const now = context.clock.now();
    const alert = toStoredAlert(
      {
        type: 'database.unavailable',
        title: messages.databaseUnavailableTitle,
        text: messages.databaseUnavailable,
        page: '/',
      },
      now,
    );
    const due = configuredAlertChannels(context.settings).filter(
      ({ id }) => now - (sentAt.get(id) ?? -DAY) >= DAY,
    );
    await Promise.all(
      due.map(async (channel) => {
        sentAt.set(channel.id, now);
        if ((await sendAlerts(context, channel, [alert], stopping)).result !== 'accepted')
          sentAt.delete(channel.id);
      }),
    );
  }

  return (failure, stopping) => storeAlert(failure, stopping).catch(() => sendUnstored(stopping));
}
