// UTF-16 that was read as UTF-8, as happens to what PowerShell writes. Both bytes of a Latin or a Thai character are
// ASCII, so the text survives, with a NUL or 0x0E beside each letter.

import { type DecodedText, decodeMatches } from './decoded-text.ts';

// A byte pair is decoded only next to another such pair, since a lone NUL separates strings, as in /proc/self/environ.
const LITTLE_ENDIAN = String.raw`[\x01-\x7f][\0\x0e](?:(?=.[\0\x0e])|(?<=[\0\x0e]..))`;
const BIG_ENDIAN = String.raw`[\0\x0e][\x01-\x7f](?:(?=[\0\x0e].)|(?<=[\0\x0e]...))`;

// biome-ignore lint/suspicious/noControlCharactersInRegex: they are the high bytes of Latin and Thai
const HIGH_BYTE = /[\0\x0e]/;

function decoder(character: string, high: 0 | 1): (decoding: DecodedText) => DecodedText | undefined {
  const pattern = new RegExp(character, 'gs');
  return (decoding) =>
    HIGH_BYTE.test(decoding.text)
      ? decodeMatches(decoding, pattern, (bytes) =>
          String.fromCharCode((bytes.charCodeAt(high) << 8) | bytes.charCodeAt(1 - high)),
        )
      : undefined;
}

/** Nothing says which byte order a text has, so it is read in both. */
export const UTF16_DECODERS = [decoder(LITTLE_ENDIAN, 1), decoder(BIG_ENDIAN, 0)];
