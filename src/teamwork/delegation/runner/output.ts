// What a command prints: kept in bounded memory, cut to a limit, and searched for its JSON.

import { stripVTControlCharacters } from 'node:util';
import { parseIfJson } from '../../../platform/tools/coerce.ts';

/** How much of a stream is kept, in UTF-16 units. */
const TAIL_LENGTH = 2 ** 20;
const CUT_MARKER = '[...]';
/** The scanner may not recognize half a secret, so a word up to this long is dropped whole rather than cut. */
const LONGEST_WORD = 200;
/**
 * How many of the last lines that start with `{` are tried as the start of the object. Nested objects can start lines
 * too.
 */
const OPENINGS_TRIED = 100;

/** The end of a stream of text. */
export class OutputTail {
  /** The length of all the text that was added, kept or not. */
  length = 0;
  #text = '';

  readonly add = (piece: string): void => {
    this.length += piece.length;
    this.#text += piece;
    if (this.#text.length > 2 * TAIL_LENGTH) this.#text = this.text;
  };

  get text(): string {
    return this.#text.slice(-TAIL_LENGTH);
  }
}

/** At most `limit` code points from the start of a text, with a marker if there was more. */
export function keepStart(text: string, limit: number): string {
  const characters = Array.from(text.slice(0, 2 * limit + 2));
  if (characters.length <= limit) return text;
  return wholeWords(characters, limit - CUT_MARKER.length).join('') + CUT_MARKER;
}

/** At most `limit` code points from the end of a command's output, without its colours. */
export function keepEnd(output: string, limit: number): string {
  const text = output.trim();
  const characters = Array.from(text.slice(-2 * limit - 2)).reverse();
  if (characters.length <= limit) return stripVTControlCharacters(text);
  const kept = wholeWords(characters, limit - CUT_MARKER.length).reverse();
  return CUT_MARKER + stripVTControlCharacters(kept.join(''));
}

/**
 * The first `count` characters, less a word that would be cut. Only printable ASCII forms a word, since scripts such as
 * Thai have no spaces between words and hold no secrets.
 */
function wholeWords(characters: string[], count: number): string[] {
  const end = characters.findLastIndex((character, index) => index <= count && !/[!-~]/.test(character));
  return characters.slice(0, end > 0 && count - end <= LONGEST_WORD ? Math.min(count, end + 1) : count);
}

/** The JSON object with which the output ends, on one line or several. It must open at the start of a line. */
export function parseFinalJson(output: string): Record<string, unknown> | undefined {
  const text = stripVTControlCharacters(output).trim();
  const openings = Array.from(text.matchAll(/^\{/gm), ({ index }) => index).slice(-OPENINGS_TRIED);
  return [0, ...openings]
    .map((opening) => parseIfJson(text.slice(opening), '{'))
    .find((value): value is Record<string, unknown> => typeof value === 'object');
}
