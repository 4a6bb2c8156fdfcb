// Random ids that can be read aloud, double-clicked, and typed into YAML without quotes.

import { randomInt } from 'node:crypto';

/** Crockford's base 32, in ASCII order: five bits a character. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';

export function randomText(length: number): string {
  let text = '';
  while (text.length < length) text += ALPHABET.charAt(randomInt(ALPHABET.length));
  return text;
}

export function randomId(prefix: string, length = 20): string {
  return `${prefix}_${randomText(length)}`;
}

/** An id that sorts by time, and within one instant by the order in which a process made them. */
export function orderedId(now: number): string {
  return `${firstIdAt(now)}${process.hrtime.bigint().toString(16).padStart(16, '0')}${randomText(4)}`;
}

/** The lower bound of the ordered ids that are made at or after `instant`. */
export function firstIdAt(instant: number): string {
  return Math.max(0, instant).toString(16).padStart(12, '0');
}
