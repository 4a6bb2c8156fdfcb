// Documents made by LibreOffice, Chromium, zip and tar, in English and Thai. Each has one remark in one of the places
// where words can stand. In half of them the remark is a secret. The labels come from the generator.

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium } from '../../test/support/browser.js';
import { SeededRandom } from '../faults/seeded-random.js';
import { ARCHIVE_PLACES } from './documents/archives.js';
import { contentOf } from './documents/content.js';
import { LibreOffice } from './documents/libreoffice.js';
import { OFFICE_PLACES } from './documents/office.js';
import { Chromium, WEB_PLACES } from './documents/web.js';

/** `make(content, programs)` gives the bytes, or what LibreOffice has queued. */
export const PLACES = [...OFFICE_PLACES, ...WEB_PLACES, ...ARCHIVE_PLACES];

/** `count` documents with a secret and as many without, going round the places. */
export function generateDocuments({ count = 100, seed = 1 } = {}) {
  const places = new SeededRandom(seed, 'places').shuffled(PLACES);
  const orders = Array.from({ length: count }, (_, index) => ({
    ...places[index % places.length],
    language: (index + Math.floor(index / places.length) * (places.length + 1)) % 2 ? 'th' : 'en',
  }));
  return makeDocuments(
    orders.flatMap((order) => [true, false].map((secret) => ({ ...order, secret }))),
    seed,
  );
}

/** An order is a place, with `language` and `secret`. */
export async function makeDocuments(orders, seed) {
  const folder = mkdtempSync(join(tmpdir(), 'waxbell-documents-'));
  const browser = await launchChromium();
  try {
    const programs = {
      folder,
      office: new LibreOffice(folder),
      chromium: new Chromium(await browser.newPage()),
    };
    const documents = [];
    for (const [index, { place, extension, make, language, secret }] of orders.entries()) {
      const content = contentOf(new SeededRandom(seed, `document ${index}`), language, secret);
      const name = `${language === 'th' ? 'รายงาน' : 'report'}-${index}.${extension}`;
      const made = await make(content, programs);
      documents.push({ name, place: `${extension}: ${place}`, language, secret, content, made });
    }
    await programs.office.convertAll();
    return documents.map(({ made, ...document }) => ({ ...document, bytes: made.converted?.() ?? made }));
  } finally {
    await browser.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
