// The relay's time zone is `audit.timezone`. It is read here too, since features below the audit need it.

import { z } from 'zod';
import { isTimeZone } from '../chores/calendar.ts';
import { text } from './schema.ts';
import { sectionSetting } from './settings.ts';

export const timeZoneField = text
  .trim()
  .refine(isTimeZone, 'must be a time zone such as Asia/Bangkok')
  .optional()
  .describe("Such as `Asia/Bangkok`, for schedules and the times in alerts. Left out: the machine's.");

export const relayTimeZone = sectionSetting(
  'audit',
  z
    .object({ timezone: timeZoneField })
    .optional()
    .transform((audit) => audit?.timezone),
);
