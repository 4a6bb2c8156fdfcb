// Produces every decoding of a text that is scanned. The nesting depth is fixed, which bounds the work.

import type { Span } from '../finding.ts';
import { matchAt } from '../text.ts';
import { decodeBase64Runs } from './base64.ts';
import { type DecodedText, sliceDecoded, undecoded } from './decoded-text.ts';
import { unescapeOnce } from './escapes.ts';
import { mendThai } from './thai.ts';
import { UTF16_DECODERS } from './utf16.ts';

const DECODERS = [decodeBase64Runs, ...UTF16_DECODERS];

/** Some spreadsheets end a line in CR alone. A CR before NUL or 0x0E is instead one byte of a UTF-16 character. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the high bytes of Latin and Thai
const LONE_CR = /\r(?![\n\0\x0e])/g;

const ESCAPE_DEPTH = 3;
const ENCODING_DEPTH = 2;

/** The undecoded text is always included, first, since a password may contain something that looks like an escape. */
export function allDecodings(text: string): DecodedText[] {
  const written = undecoded(text.replace(LONE_CR, '\n'));
  return [written, ...nestedDecodings(written, ENCODING_DEPTH)];
}

/** Only text that was decoded from base64 or UTF-16 is decoded further. */
function nestedDecodings(decoding: DecodedText, depth: number): DecodedText[] {
  const { layer, changed } = decodeLayer(decoding, toPlainText);
  const decoded = depth > 0 ? DECODERS.flatMap((decode) => decodeLayer(layer, decode).changed) : [];
  return [...changed, ...decoded.flatMap((part) => [part, ...nestedDecodings(part, depth - 1)])];
}

/** A text with one encoding removed, and the parts of it that this changed. */
function decodeLayer(
  decoding: DecodedText,
  decode: (decoding: DecodedText) => DecodedText | undefined,
): { layer: DecodedText; changed: DecodedText[] } {
  const next = decode(undecoded(decoding.text));
  if (!next || next.text === decoding.text) return { layer: decoding, changed: [] };
  const layer: DecodedText = { text: next.text, origin: (span) => decoding.origin(next.origin(span)) };
  return { layer, changed: changedParts(next, decoding.text).map((part) => sliceDecoded(layer, part)) };
}

function toPlainText(decoding: DecodedText): DecodedText {
  const unescaped = fullyUnescape(decoding);
  return mendThai(unescaped) ?? unescaped;
}

export function fullyUnescape(decoding: DecodedText, depth = ESCAPE_DEPTH): DecodedText {
  const plainer = depth > 0 && unescapeOnce(decoding);
  return plainer ? fullyUnescape(plainer, depth - 1) : decoding;
}

// Only the changed parts of a decoded text are scanned again, so one escape does not double a long letter's cost.

/** Longer than the distance at which a label can apply to a value across a blank line. */
const MIN_BLOCK = 200;
const BLANK_LINE = /\n\r?\n/g;

/** The paragraphs of `decoding` that differ from the text it was decoded from, with those on either side. */
export function changedParts(decoding: DecodedText, source: string): Span[] {
  const blocks = blocksOf(decoding.text);
  const cuts = blocks.map(({ start }) => start && decoding.origin({ start, end: start + 1 }).start);
  const changed = blocks.map(
    ({ start, end }, index) => decoding.text.slice(start, end) !== source.slice(cuts[index], cuts[index + 1]),
  );
  const parts: Span[] = [];
  for (const [index, block] of blocks.entries()) {
    if (!(changed[index - 1] || changed[index] || changed[index + 1])) continue;
    const last = parts.at(-1);
    if (last?.end === block.start) last.end = block.end;
    else parts.push(block);
  }
  return parts;
}

/** Splits at blank lines, so that no key, table or quoted value is cut. A blank line belongs to the block after it. */
function blocksOf(text: string): Span[] {
  const blocks: Span[] = [];
  for (let start = 0; start < text.length; ) {
    const end = matchAt(BLANK_LINE, text, start + MIN_BLOCK)?.index ?? text.length;
    blocks.push({ start, end });
    start = end;
  }
  return blocks;
}
