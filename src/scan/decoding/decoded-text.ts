// A text as it reads once something in it is decoded, and the way back to the original.

import { type Span, spanIndexAt } from '../finding.ts';

export interface DecodedText {
  text: string;
  /** The part of the original that a part of this text came from. A decoded piece counts whole. */
  origin(span: Span): Span;
}

/** A decoded piece, and where it stood. */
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

/** The text with each match that `decode` can decode replaced, or nothing if there is none. The pattern captures nothing. */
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
