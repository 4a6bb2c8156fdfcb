import cron from 'node-cron';
import { expect, onTestFinished, test, vi } from 'vitest';
import { CronCalendar } from '../../../src/platform/chores/calendar.ts';
import { DAY, iso, MINUTE } from '../../../src/platform/clock.ts';

const short = (instant) => iso(instant)?.replace(/(:00)?\.000Z$/, '');
const at = (utc) => Date.parse(`${utc}Z`);

/** The due times, in UTC, that a job which looks every ten minutes finds in three days. */
function dueTimes(schedule, zone, day) {
  const calendar = new CronCalendar(schedule, zone);
  const start = at(`${day}T00:00`);
  const times = [];
  for (let now = start; now < start + 3 * DAY; now += 10 * MINUTE) {
    const due = calendar.lastDue(times.at(-1) ?? start, now);
    if (due !== undefined) times.push(due);
  }
  return times.map((time) => short(time).slice(5));
}

test.each([
  ['0 9 * * *', 'Asia/Bangkok', '2027-01-01', ['01-01T02:00', '01-02T02:00', '01-03T02:00']],
  ['0 9 * * *', 'Asia/Kathmandu', '2027-01-01', ['01-01T03:15', '01-02T03:15', '01-03T03:15']],
  ['0 9 * * *', 'America/St_Johns', '2027-01-01', ['01-01T12:30', '01-02T12:30', '01-03T12:30']],
  ['0 1 * * MON', 'Pacific/Auckland', '2027-01-02', ['01-03T12:00']],
  ['@daily', 'UTC', '2027-01-01', ['01-02T00:00', '01-03T00:00']],
  ['15 0 9 L * *', 'UTC', '2027-02-27', ['02-28T09:00:15']],
])('%j in %s is due by the clocks there', (schedule, zone, day, times) => {
  expect(dueTimes(schedule, zone, day)).toEqual(times);
});

test.each([
  [
    'keeps its hour',
    '0 9 * * *',
    'America/New_York',
    '2027-03-13',
    ['03-13T14:00', '03-14T13:00', '03-15T13:00'],
  ],
  [
    'is not skipped',
    '30 2 * * *',
    'America/New_York',
    '2027-03-13',
    ['03-13T07:30', '03-14T07:30', '03-15T06:30'],
  ],
  [
    'is not repeated',
    '30 1 * * *',
    'America/New_York',
    '2027-11-06',
    ['11-06T05:30', '11-07T05:30', '11-08T06:30'],
  ],
  [
    'is not skipped',
    '30 2 * * *',
    'Europe/Berlin',
    '2027-03-27',
    ['03-27T01:30', '03-28T01:30', '03-29T00:30'],
  ],
  [
    'is not repeated',
    '30 2 * * *',
    'Europe/Berlin',
    '2027-10-30',
    ['10-30T00:30', '10-31T00:30', '11-01T01:30'],
  ],
])('when the clocks change, a daily job %s: %j in %s', (_, schedule, zone, day, times) => {
  expect(dueTimes(schedule, zone, day)).toEqual(times);
});

test.each([
  ['0 9 * * *', '2027-01-01T09:00', '2027-01-02T08:59:59.999', undefined],
  ['0 9 * * *', '2027-01-01T09:00', '2027-01-02T09:00', '2027-01-02T09:00'],
  ['0 9 * * *', '2020-01-01T09:00', '2027-01-09T08:00', '2027-01-08T09:00'],
  ['0 9 * * *', '2027-06-01T09:00', '2027-01-09T10:00', undefined],
  ['0 0 1 1 *', '2025-06-01T00:00', '2027-12-31T00:00', '2027-01-01T00:00'],
  ['*/20 * * * * *', '2027-01-01T09:00', '2027-01-01T09:00:59', '2027-01-01T09:00:40'],
])('%j, last run at %s, at %s owes %s', (schedule, after, now, due) => {
  expect(short(new CronCalendar(schedule, 'UTC').lastDue(at(after), at(now)))).toBe(due);
});

test("without a zone, the machine's counts", () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(dueTimes('0 12 2 * *', undefined, '2027-01-01')).toEqual(['01-02T03:00']);
});

test('a calendar leaves no task behind in node-cron', () => {
  new CronCalendar('0 9 * * *', 'UTC');
  expect(cron.getTasks().size).toBe(0);
});
