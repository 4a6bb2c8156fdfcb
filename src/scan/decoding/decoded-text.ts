// Decoded text, with a mapping from its positions back to the original text.

import { type Span, spanIndexAt } from '../finding.ts';

export interface DecodedText {
  text: string;
  /** Maps a span of this text to the original. A span that touches a decoded piece covers all of that piece. */
  origin(span: Span): Span;
}

/** `start` and `end` index the decoded text; `from` and `to` index the source. */
interface Piece extends Span {
  from: number;
  to: number;
}

export function undecoded(text: string): DecodedText {
  return { text, origin: (span) => span };
}

export function sliceDecoded({ text, origin }: DecodedText, part: Span): DecodedText {
  return {
    text: text.slice(part.start, part.end),
    origin: ({ start, end }) => origin({ start: part.start + start, end: part.start + end }),
  };
}

/** Replaces each match that `decode` can decode; undefined if there is none. `pattern` must have no capture groups. */
export function decodeMatches(
  source: DecodedText,
  pattern: RegExp,
  decode: (written: string, index: number, text: string) => string | undefined,
): DecodedText | undefined {
  const pieces: Piece[] = [];
  let shift = 0;
  const text = source.text.replace(pattern, (written: string, index: number) => {
    const plain = decode(written, index, source.text) ?? written;
    if (plain === written) return written;
    pieces.push({
      start: index + shift,
      end: index + shift + plain.length,
      from: index,
      to: index + written.length,
    });
    shift += plain.length - written.length;
    return plain;
  });
  if (pieces.length === 0) return undefined;

  const sourceOf = (position: number): Span => {
    const piece = pieces[spanIndexAt(pieces, position)];
    if (piece && position < piece.end) return { start: piece.from, end: piece.to };
    const start = piece ? piece.to + position - piece.end : position;
    return { start, end: start + 1 };
  };
  return {
    text,
    origin: ({ start, end }) => source.origin({ start: sourceOf(start).start, end: sourceOf(end - 1).end }),
  };
}
