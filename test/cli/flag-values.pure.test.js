import { expect, onTestFinished, test, vi } from 'vitest';
import { parseDurationFlag, parseTimeFlag } from '../../src/cli/flag-values.ts';

test.each([
  ['0', 0],
  ['90s', 90_000],
  ['30m', 1_800_000],
  ['24H', 86_400_000],
  ['7d', 604_800_000],
])('the duration %s is %i ms', (text, ms) => {
  expect(parseDurationFlag(text)).toBe(ms);
});

test.each(['24', '-1h', '1.5h', 'soon', ''])('%j is no duration', (text) => {
  expect(() => parseDurationFlag(text)).toThrow('such as 90s');
});

test.each([
  ['2031-03-10', '2031-03-10T00:00:00.000Z'],
  ['2031-03-10T09:00', '2031-03-10T09:00:00.000Z'],
  ['2031-03-10 09:00:30', '2031-03-10T09:00:30.000Z'],
  ['2031-03-10T09:00:00.123Z', '2031-03-10T09:00:00.123Z'],
  ['2031-03-10T09:00+07:00', '2031-03-10T02:00:00.000Z'],
])("the time %s is %s, whatever the machine's zone", (text, time) => {
  vi.stubEnv('TZ', 'Asia/Bangkok');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(new Date(parseTimeFlag(text)).toISOString()).toBe(time);
});

test.each(['2031-02-30', '2031-02-30T09:00Z', '01/02/2031', 'yesterday', '2031'])('%j is no time', (text) => {
  expect(() => parseTimeFlag(text)).toThrow('such as 2026-01-31');
});
