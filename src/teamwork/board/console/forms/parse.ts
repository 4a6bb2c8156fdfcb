// Turns what the owner typed into a tool's arguments. Dates are in the browser's zone, and may have a Buddhist year.

import { z } from 'zod';
import type { FormFields } from '../../../../console/forms.tsx';
import type { TimeZone } from '../../../../console/time.tsx';
import { Refusal } from '../../../../platform/errors.ts';
import { composeMessage } from '../../../../platform/messages.ts';
import { createArgumentParser } from '../../../../platform/tools/arguments.ts';
import { toGregorian } from '../../fields.ts';
import { REPEAT_CHOICES, toCron } from '../repeat.ts';
import { FIELD_LABELS, FIELD_RULES, type FieldName, messages } from './messages.ts';

/** Like `createArgumentParser`, but a refusal names the form's fields, in the owner's language. */
export function createFormParser<Input extends z.ZodObject>(
  input: Input,
): (typed: Record<string, unknown>) => z.output<Input> {
  const parse = createArgumentParser(input);
  const isRefused = (name: FieldName, value: unknown) => {
    try {
      createArgumentParser(z.object({ [name]: input.shape[name] }))({ [name]: value });
      return false;
    } catch {
      return true;
    }
  };
  const names = Object.keys(FIELD_LABELS).filter((name): name is FieldName => name in input.shape);
  return (typed) => {
    // The parser would take an empty text for one that is left out.
    const wrong = names.filter((name) => typed[name] === '' || isRefused(name, typed[name]));
    if (wrong.length > 0) throw wrongFields(...wrong);
    return parse(typed);
  };
}

function wrongFields(...names: FieldName[]): Refusal {
  const message = composeMessage((language) =>
    names.map((name) => `“${FIELD_LABELS[name][language]}” ${FIELD_RULES[name][language]}`).join(' '),
  );
  return new Refusal('invalid_argument', message);
}

/** A year such as 0070 is questioned: it could be short for either calendar's. */
function gregorianValue(name: 'due_at' | 'not_before', typed: string): string {
  const value = toGregorian(typed);
  const asUtc = name === 'due_at' ? `${value}T00:00Z` : `${value}Z`;
  if (!/^2[01]\d\d-\d\d-\d\d/.test(value) || Number.isNaN(Date.parse(asUtc))) throw wrongFields(name);
  return value;
}

export function parseDates({ due_at, not_before }: FormFields, zone: TimeZone): FormFields {
  return {
    due_at: due_at && zone.endOfDay(gregorianValue('due_at', due_at)),
    not_before: not_before && toInstant(gregorianValue('not_before', not_before), zone),
  };
}

export function parseRepeat({ every, repeat, not_before }: FormFields, zone: TimeZone): FormFields {
  if (!every) return { repeat, timezone: repeat && zone.name };
  const choice = REPEAT_CHOICES.find((each) => each === every);
  if (!choice) throw wrongFields('every');
  if (repeat) throw new Refusal('invalid_argument', messages.twoRepeats);
  if (!not_before) throw new Refusal('invalid_argument', messages.repeatNeedsStart);
  const start = gregorianValue('not_before', not_before);
  if (choice === 'monthly' && new Date(`${start}Z`).getUTCDate() > 28)
    throw new Refusal('invalid_argument', messages.shortMonths);
  return { repeat: toCron(choice, start), timezone: zone.name };
}

/** What the zone's clocks show at an instant, as a `datetime-local` field has it. Swedish writes dates as ISO 8601 does. */
export function toWallTime(instant: number | string, { name: timeZone }: TimeZone): string {
  return new Date(instant).toLocaleString('sv', { timeZone }).replace(' ', 'T').slice(0, 16);
}

function toInstant(wallTime: string, zone: TimeZone): string {
  const wall = Date.parse(`${wallTime.slice(0, 16)}Z`);
  const offsetAt = (instant: number) => Date.parse(`${toWallTime(instant, zone)}Z`) - instant;
  // Twice, since the offset may change between the first guess and the instant.
  return new Date(wall - offsetAt(wall - offsetAt(wall))).toISOString();
}
