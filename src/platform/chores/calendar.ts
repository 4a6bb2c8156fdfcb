// When a cron schedule was last or is next due, from any instant; node-cron itself only looks forward from now.
// A schedule names times on the
// wall clock. A time that daylight saving skips is due later by the length of the jump. A time that it
// repeats is due the first time only, so a daily job runs once on those days too.

import cron, { type ScheduledTask } from 'node-cron';
import { DAY, HOUR, MINUTE, SECOND } from '../clock.ts';

const LONGEST_CATCH_UP = 366 * DAY;
/** Far enough for a schedule on 29 February. */
const LONGEST_WAIT = 4 * 366 * DAY;

/** Here a "wall" time is the instant at which a clock in UTC shows what the zone's clocks show. */
export class CronCalendar {
  readonly #fields: ReturnType<typeof cron.parse>;
  readonly #inUtc: ScheduledTask;
  readonly #zone: Intl.DateTimeFormat;

  constructor(schedule: string, timeZone?: string) {
    this.#fields = cron.parse(schedule);
    this.#zone = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
    // Only the task's matcher is used. Destroying the task removes it from node-cron's list.
    this.#inUtc = cron.createTask(schedule, () => {}, { timezone: 'UTC' });
    this.#inUtc.destroy();
  }

  /** The latest due instant in (after, now]. */
  lastDue(after: number, now: number): number | undefined {
    const earliest = Math.max(after, now - LONGEST_CATCH_UP);
    const from = earliest + Math.min(...this.#offsetsAround(earliest));
    const to = now + Math.max(...this.#offsetsAround(now));
    for (let wall = to - (to % MINUTE); wall + MINUTE > from; wall -= MINUTE) {
      if (!this.#matches(wall)) continue;
      const minute = this.#instantOf(wall);
      const times = this.#fields.second.map((second) => minute + second * SECOND);
      const latest = Math.max(...times.filter((time) => time <= now));
      if (latest > earliest) return latest;
    }
    return undefined;
  }

  /** The first due instant after `after`. */
  nextDue(after: number): number | undefined {
    const sorted = (values: number[]) => values.toSorted((a, b) => a - b);
    const { month, hour, minute, second } = this.#fields;
    const timesOfDay = sorted(hour.flatMap((h) => minute.map((m) => h * HOUR + m * MINUTE)));
    const from = after + Math.min(...this.#offsetsAround(after));
    for (let day = from - (from % DAY); day < from + LONGEST_WAIT; day += DAY) {
      if (!month.includes(new Date(day).getUTCMonth() + 1) || !this.#matches(day + Math.min(...timesOfDay)))
        continue;
      for (const wall of timesOfDay.map((time) => day + time).filter((wall) => wall + MINUTE > from)) {
        const start = this.#instantOf(wall);
        const next = sorted(second).find((each) => start + each * SECOND > after);
        if (next !== undefined) return start + next * SECOND;
      }
    }
    return undefined;
  }

  /** Whether this minute is in the schedule. node-cron's matcher is slow, so the hour and minute are checked first. */
  #matches(wall: number): boolean {
    const { hour, minute, second } = this.#fields;
    return (
      minute.includes((wall / MINUTE) % 60) &&
      hour.includes(Math.floor(wall / HOUR) % 24) &&
      this.#inUtc.match(new Date(wall + Math.min(...second) * SECOND))
    );
  }

  #instantOf(wall: number): number {
    const [before, after] = this.#offsetsAround(wall);
    const fits = (offset: number) => this.#offsetAt(wall - offset) === offset;
    return wall - (fits(after) && !fits(before) ? after : before);
  }

  #offsetsAround(instant: number): [before: number, after: number] {
    return [this.#offsetAt(instant - DAY), this.#offsetAt(instant + DAY)];
  }

  #offsetAt(instant: number): number {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(this.#zone.format(instant)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
  }
}

export function isSchedule(expression: string): boolean {
  return cron.validate(expression);
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
