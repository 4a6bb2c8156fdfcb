import type { FeatureServer } from '../../feature.ts';
import type { Chore } from '../../platform/chores/chore.ts';
import { SECOND } from '../../platform/clock.ts';
import { lastChangedAt } from '../../platform/config/sources.ts';
import type { Context } from '../../platform/context.ts';
import { composeMessage } from '../../platform/messages.ts';
import { fingerprintOf } from '../../platform/outbound/fingerprint.ts';
import { raiseAlertInOwnTransaction } from '../alerts/raise.ts';
import { SETTINGS_PAGE } from './general.ts';
import { listSettingsProblems } from './problems.ts';

const ALERT_TYPES = { settings_not_loaded: 'settings.invalid', restart_needed: 'settings.restart_needed' };

/** Alerts once for as long as a problem lasts. It speaks for the doorbell too, whose role can raise only bells' alerts. */
function settingsAlertsChore(context: Context): Chore {
  let alerted = new Set<string>();
  return {
    name: 'alert about the settings',
    pauseMs: 2 * SECOND,
    async run() {
      const lasting = new Set<string>();
      for (const { code, title, detail, fix, alertAt, data } of await listSettingsProblems(context)) {
        const key = JSON.stringify(data);
        if (!alerted.has(key)) {
          if (context.clock.now() < alertAt) continue;
          await raiseAlertInOwnTransaction(context, {
            type: ALERT_TYPES[code],
            title,
            text: composeMessage((language) => `${detail[language]}\n${fix[language]}`),
            page: SETTINGS_PAGE,
            data,
            // Replicas that share the files raise one alert between them.
            once: `${fingerprintOf(data)}:${lastChangedAt(context.home)}`,
          });
        }
        lasting.add(key);
      }
      alerted = lasting;
    },
  };
}

export const server: FeatureServer = { chores: (relay) => [settingsAlertsChore(relay)] };
