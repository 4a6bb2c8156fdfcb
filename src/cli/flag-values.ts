// Parsers for the values of flags.

import { InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { DAY, HOUR, iso, MINUTE, SECOND } from '../platform/clock.ts';

const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: DAY };
const TIME = /^(.+T\d\d:\d\d)(:[\d.]+)?(.+)?$/;

/** A flag that is read by the same schema as the matching key in the YAML files. */
export function flagParser<T>(schema: z.ZodType<T>): (text: string) => T {
  return (text) => {
    const { success, data, error } = schema.safeParse(text);
    if (!success) throw new InvalidArgumentError(`It ${error.issues[0]?.message}.`);
    return data;
  };
}

export function parseDurationFlag(text: string): number {
  const ms = text === '0' ? 0 : durationIn(text);
  if (ms === undefined)
    throw new InvalidArgumentError('It must be 0 or a duration, such as 90s, 30m, 24h or 7d.');
  return ms;
}

/** A duration that counts back from now, or a date or time in ISO 8601: in UTC, as the log is, unless it has a zone. */
export function parseTimeFlag(text: string): number {
  const ago = durationIn(text);
  return ago === undefined ? parseInstant(text) : Date.now() - ago;
}

/** A duration from now, a date or time as for `parseTimeFlag`, or `never`. Gives the time in ISO 8601, or `never`. */
export function parseExpiryFlag(text: string): string {
  if (text.trim().toLowerCase() === 'never') return 'never';
  const ahead = durationIn(text);
  return iso(ahead === undefined ? parseInstant(text) : Date.now() + ahead);
}

function parseInstant(text: string): number {
  if (z.iso.date().safeParse(text).success) return Date.parse(text);

  const [, minute, seconds = ':00', zone = 'Z'] = TIME.exec(text.toUpperCase().replace(' ', 'T')) ?? [];
  const time = z.iso.datetime({ offset: true }).safeParse(`${minute}${seconds}${zone}`);
  if (time.success) return Date.parse(time.data);
  throw new InvalidArgumentError(
    'It must be a time such as 2026-01-31T09:00:00Z, or a duration such as 24h.',
  );
}

function durationIn(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d{1,6})([smhd])$/.exec(text.trim().toLowerCase()) ?? [];
  return amount === undefined ? undefined : Number(amount) * (UNITS[unit] ?? 0);
}
