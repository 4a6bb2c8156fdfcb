// A deadline as it is written: ISO 8601, in UTC unless it has a zone. A date alone means the end of that day.

import { z } from 'zod';

const PARTS = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d{1,9})?)? ?(?:Z|([+-]\d\d):?(\d\d)?)?)?$/;
const complete = z.iso.datetime({ offset: true });

export const moment = z.string().transform((written, context) => {
  const [, date, minute, seconds = ':00', hours, minutes = '00'] =
    PARTS.exec(written.trim().toUpperCase()) ?? [];
  const time = `${date}T${minute ? minute + seconds : '23:59:59'}${hours ? `${hours}:${minutes}` : 'Z'}`;
  if (complete.safeParse(time).success) return new Date(time).toISOString();
  context.addIssue({ code: 'custom', message: 'must be a date or time such as 2026-01-31T17:00:00+07:00' });
  return z.NEVER;
});
