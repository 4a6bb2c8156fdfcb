import { isSchedule } from '../../platform/chores/calendar.ts';
import { mapping, text, wholeNumber } from '../../platform/config/schema.ts';
import { sectionSetting } from '../../platform/config/settings.ts';

/** 0 is rejected as ambiguous: it could mean "at once" or "never". */
const days = wholeNumber(1, 36_500);

export const retentionSettings = sectionSetting(
  'retention',
  mapping({
    read_letters_days: days
      .optional()
      .describe('The age at which a read letter loses its text. Left out: never.'),
    schedule: text
      .trim()
      .refine(isSchedule, 'must be a cron expression in quotes, such as "0 4 * * *"')
      .default('0 4 * * *')
      .describe('When to prune, in `audit.timezone`.'),
    history_days: days
      .default(90)
      .describe('How far back `waxbell log`, `key list` and delivered alerts go.'),
  }).prefault({}),
);

export const settings = [retentionSettings];
