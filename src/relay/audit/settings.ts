import { isSchedule } from '../../platform/chores/calendar.ts';
import { mapping, oneOf, text } from '../../platform/config/schema.ts';
import { sectionSetting } from '../../platform/config/settings.ts';
import { timeZoneField } from '../../platform/config/time-zone.ts';

export const auditSettings = sectionSetting(
  'audit',
  mapping({
    schedule: text
      .trim()
      .refine(isSchedule, 'must be a cron expression in quotes, such as "0 9 * * *"')
      .default('0 9 * * *')
      .describe('When to audit: a cron expression, by the wall clock.'),
    timezone: timeZoneField,
    report: oneOf(['drift', 'always'])
      .default('drift')
      .describe("`always` also reports a clean audit, and adds each box's signed head."),
  }).prefault({}),
);

export const settings = [auditSettings];
