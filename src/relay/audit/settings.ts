import { isSchedule } from '../../platform/chores/scheduled.ts';
import { mapping, oneOf, text } from '../../platform/config/schema.ts';
import { sectionSetting } from '../../platform/config/settings.ts';

export const auditSettings = sectionSetting(
  'audit',
  mapping({
    schedule: text
      .trim()
      .refine(isSchedule, 'must be a cron expression in quotes, such as "0 9 * * *"')
      .default('0 9 * * *')
      .describe('When to audit: a cron expression, by the wall clock.'),
    timezone: text
      .trim()
      .refine(isTimeZone, 'must be a time zone such as Asia/Bangkok')
      .optional()
      .describe("Such as `Asia/Bangkok`. Left out: the machine's."),
    report: oneOf(['drift', 'always'])
      .default('drift')
      .describe("`always` also reports a clean audit, and adds each box's signed head."),
  }).prefault({}),
);

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

export const settings = [auditSettings];
