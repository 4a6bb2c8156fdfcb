const RUN = /[\t\r\n -~ก-๛]{7,}/g;

/** Keeps a label in one piece of text from applying to a value in the next, when they are scanned together. */
export const SEPARATOR = '\n.\n\n';

export function joinSeparately(texts: Iterable<string>): string {
  return [...new Set(texts)].join(SEPARATOR);
}

/** The Latin and Thai text that stands in binary data, in UTF-8 or UTF-16. */
export function findStrings(bytes: Buffer): string {
  const wide = ['utf-16le', 'utf-16be'].flatMap((encoding) =>
    [0, 1].map((start) => new TextDecoder(encoding).decode(bytes.subarray(start))),
  );
  return stringsIn([bytes.toString(), ...wide]);
}

export function stringsIn(readings: string[]): string {
  return joinSeparately(readings.flatMap((text) => text.match(RUN) ?? []));
}
