// Where the running processes differ from the files: for the console's banner, doctor, the commands and the alerts.

import { type RunningSettings, readRunningSettings } from '../../platform/config/running.ts';
import type { Context } from '../../platform/context.ts';
import type { Message } from '../../platform/messages.ts';
import { messages } from './messages.ts';

export interface SettingsProblem {
  code: 'settings_not_loaded' | 'restart_needed';
  title: Message;
  detail: Message;
  fix: Message;
  /** Until then the owner may still be editing. */
  alertAt: number;
  /** The further fields of its alert. */
  data: Record<string, unknown>;
}

/** One small query, so a page can call it for a banner. */
export async function listSettingsProblems(context: Context): Promise<SettingsProblem[]> {
  return settingsProblemsIn(await readRunningSettings(context));
}

/** What several processes report alike is one problem. */
export function settingsProblemsIn(reports: RunningSettings[]): SettingsProblem[] {
  const refusals = new Map(
    reports.flatMap(({ refused }) => (refused ? [[refused.reason, refused.alert_at]] : [])),
  );
  const problems = Array.from(refusals, ([reason, alertAt]): SettingsProblem => {
    const refusers = reports
      .filter(({ refused }) => refused?.reason === reason)
      .map(({ process }) => process);
    return {
      code: 'settings_not_loaded',
      title: messages.notLoadedTitle,
      detail: refusers.includes('serve') ? messages.notLoaded(reason) : messages.notLoadedByDoorbell(reason),
      fix: messages.notLoadedFix,
      alertAt,
      data: { reason },
    };
  });
  const settings = [...new Set(reports.flatMap(({ needs_restart }) => needs_restart))];
  if (settings.length === 0) return problems;
  return problems.concat({
    code: 'restart_needed',
    title: messages.restartTitle,
    detail: messages.restartNeeded(settings.join(', ')),
    fix: messages.restartFix,
    alertAt: 0,
    data: { settings },
  });
}
