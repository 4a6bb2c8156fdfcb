// Files that LibreOffice, Chromium, zip and tar made, with a remark in each place where words can stand.

import { beforeAll, expect, test } from 'vitest';
import { makeDocuments, PLACES } from '../../../../../bench/files/documents.js';
import { scanFile } from '../../../../../src/relay/mail/files/screen/scan-file.ts';
import { scanner } from '../extract/samples.js';

const languageOf = (index) => (index % 2 ? 'th' : 'en');
/** The clean twin is in the other language. */
const orders = PLACES.flatMap((place, index) => [
  { ...place, secret: true, language: languageOf(index) },
  { ...place, secret: false, language: languageOf(index + 1) },
]);

let documents;
beforeAll(async () => {
  documents = await makeDocuments(orders, 1);
}, 600_000);

test.each(PLACES.map(({ extension, place }, index) => [extension, place, index]))(
  '%s: %s',
  async (_, __, index) => {
    const [leaking, clean] = await Promise.all(
      documents.slice(2 * index, 2 * index + 2).map((file) => scanFile(scanner, file)),
    );
    expect(leaking.findings).not.toEqual([]);
    expect(clean).toMatchObject({ findings: [], unreadable: [] });
    const { paragraphs, rows } = documents[2 * index + 1].content;
    const isSpreadsheet = !clean.text.includes(documents[2 * index + 1].content.title);
    for (const expected of isSpreadsheet ? rows.map(([item]) => item) : paragraphs)
      expect(clean.text.replace(/\s/g, '')).toContain(expected.replace(/\s/g, ''));
  },
);
