// The usual schedules, which the owner chooses and reads in words and the board keeps as cron expressions.

import type { TimeZone } from '../../../console/time.tsx';
import { translate } from '../../../platform/messages.ts';
import type { Task } from '../task.ts';
import { messages } from './messages.ts';

export const REPEAT_CHOICES = ['daily', 'weekdays', 'weekly', 'monthly'] as const;
export type RepeatChoice = (typeof REPEAT_CHOICES)[number];

/** `start` is a time on the wall clock, such as 2027-01-04T09:00. */
export function toCron(choice: RepeatChoice, start: string): string {
  const wall = new Date(`${start}Z`);
  const days = {
    daily: '* * *',
    weekdays: '* * 1-5',
    weekly: `* * ${wall.getUTCDay()}`,
    monthly: `${wall.getUTCDate()} * *`,
  };
  return `${wall.getUTCMinutes()} ${wall.getUTCHours()} ${days[choice]}`;
}

/** Any other expression is shown as it is. The zone is named unless it is the reader's. */
export function describeRepeat(
  { repeat = '', timezone }: Pick<Task, 'repeat' | 'timezone'>,
  zone: TimeZone,
): string {
  const t = translate(messages, zone.language);
  const [, minute = '', hour = '', day, weekday] =
    /^(\d+) (\d+) (\d+|\*) \* ([0-7*]|1-5)$/.exec(repeat) ?? [];
  const time = `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  const inWords = () => {
    if (!day) return repeat;
    if (day !== '*') return weekday === '*' ? t.monthly(day, time) : repeat;
    if (weekday === '*') return t.daily(time);
    if (weekday === '1-5') return t.weekdays(time);
    // 1 January 2023 was a Sunday.
    const date = new Date(2023, 0, 1 + Number(weekday));
    return t.weekly(date.toLocaleDateString(zone.language, { weekday: 'long' }), time);
  };
  return timezone === zone.name ? inWords() : `${inWords()} (${timezone})`;
}
