// Every way in which a text is read. The depth is fixed, so the work is too.

import { withoutBase64 } from './base64.ts';
import { unescaped } from './escapes.ts';
import { changedParts } from './excerpts.ts';
import { asWritten, excerpt, type Reading } from './reading.ts';
import { UTF16_DECODERS } from './utf16.ts';

const DECODERS = [withoutBase64, ...UTF16_DECODERS];

/** Some spreadsheets end a line in CR alone. Before a NUL or 0x0E it is half of a character of UTF-16. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the high bytes of Latin and Thai
const LONE_CR = /\r(?![\n\0\x0e])/g;

const ESCAPE_DEPTH = 3;
const ENCODING_DEPTH = 2;

/** The text as written comes first, and stays: a password may hold what only looks like an escape. */
export function readingsOf(text: string): Reading[] {
  const written = asWritten(text.replace(LONE_CR, '\n'));
  return [written, ...readingsUnder(written, ENCODING_DEPTH)];
}

/** Only what base64 or UTF-16 has laid bare is searched for more disguises. */
function readingsUnder(reading: Reading, depth: number): Reading[] {
  const { layer, changed } = peeled(reading, plainestOf);
  const decoded = depth > 0 ? DECODERS.flatMap((decode) => peeled(layer, decode).changed) : [];
  return [...changed, ...decoded.flatMap((part) => [part, ...readingsUnder(part, depth - 1)])];
}

/** A reading with one disguise taken off, and the parts of it that this changed. */
function peeled(
  reading: Reading,
  decode: (reading: Reading) => Reading | undefined,
): { layer: Reading; changed: Reading[] } {
  const next = decode(asWritten(reading.text));
  if (!next || next.text === reading.text) return { layer: reading, changed: [] };
  const layer: Reading = { text: next.text, origin: (span) => reading.origin(next.origin(span)) };
  return { layer, changed: changedParts(next, reading.text).map((part) => excerpt(layer, part)) };
}

export function plainestOf(reading: Reading, depth = ESCAPE_DEPTH): Reading {
  const plainer = depth > 0 && unescaped(reading);
  return plainer ? plainestOf(plainer, depth - 1) : reading;
}
