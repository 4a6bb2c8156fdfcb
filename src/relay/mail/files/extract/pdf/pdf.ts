import { SCANNED_PAGE_PIXELS } from '../limits.ts';
import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { labelledValues } from '../text/table.ts';
import { unscannable } from '../unscannable.ts';
import { findUnmappedFonts, readDrawnText, textWithMargins } from './drawn-text.ts';
import { readHiddenContent } from './hidden-content.ts';
import { type PdfObject, PdfObjects } from './objects.ts';
import { graphicsOf } from './page-graphics.ts';
import { annotationsOf, textOf } from './page-text.ts';
import { checkNothingLost, openPdf, type PdfPage } from './pdfjs.ts';
import { earlierRevisions, isPicture, picturesAmong, withUnusedContent } from './unused-content.ts';

const PDF_TYPE = 'application/pdf';

export async function readPdf(reader: Reader, bytes: Buffer): Promise<void> {
  const objects = new PdfObjects(reader, bytes);
  const pictures = countPictures(reader, objects);
  const document = await openPdf(bytes);
  reader.check('pages', document.numPages);
  await document.destroy();
  // PDF.js decodes a page's pictures as it reads the page, so the pages wait with the OCR.
  await reader.defer(() => readAllPages(reader, bytes, objects), pictures);
  await readHiddenContent(reader, objects);
}

async function readAllPages(reader: Reader, bytes: Buffer, objects: PdfObjects): Promise<void> {
  /** The numbers of the pages and pictures that have been read. */
  const read = new Set<number>();

  await readPages(reader, bytes, objects, read);
  for (const revision of earlierRevisions(bytes, objects))
    await readPages(reader.at('earlier revision').hidden, revision, new PdfObjects(reader, revision), read);
  const unused = withUnusedContent(bytes, objects, read);
  if (
    unused &&
    (await readPages(reader.at('deleted content').hidden, unused.bytes, objects, read)) !== unused.pages
  )
    throw unscannable(reasons.damaged);
}

/** Before any is decoded. */
function countPictures(reader: Reader, objects: PdfObjects): number {
  const pixelsOf = ({ dict }: PdfObject) =>
    Number(objects.resolve(dict.get('Width'))) * Number(objects.resolve(dict.get('Height')));
  for (const picture of objects.all.filter(isPicture)) reader.check('megapixels', pixelsOf(picture) / 1e6);
  // A letterhead may be stored again for each page, and is read once.
  const sizes = picturesAmong(objects.all)
    .filter(({ stream }) => reader.isNew(`stored picture ${stream?.toString('latin1')}`))
    .map(pixelsOf);
  reader.spend('scannedPages', sizes.filter((pixels) => pixels >= SCANNED_PAGE_PIXELS).length);
  // A small one may be a rule or a dot.
  return sizes.filter((pixels) => pixels > 1000).length;
}

/** Returns how many there are. */
async function readPages(
  reader: Reader,
  bytes: Buffer,
  objects: PdfObjects,
  read: Set<number>,
): Promise<number> {
  const document = await openPdf(bytes);
  const { numPages } = document;
  reader.check('pages', numPages);
  for (let number = 1; number <= numPages; number++) {
    const place = reader.at(`page ${number}`);
    await place.attempt(PDF_TYPE, async () => {
      const page = await document.getPage(number);
      if (page.ref) read.add(page.ref.num);
      await readPage(place, page, objects, read);
      page.cleanup();
    });
  }
  await document.destroy();
  return numPages;
}

async function readPage(
  reader: Reader,
  page: PdfPage,
  objects: PdfObjects,
  read: Set<number>,
): Promise<void> {
  const graphics = await graphicsOf(page);
  const unmappedFonts = findUnmappedFonts(graphics.glyphs);
  const text = await textOf(page, objects, unmappedFonts);
  reader.show(text);
  if (unmappedFonts.size > 0) reader.hide(await textOf(page, objects));
  reader.hide(
    labelledValues(
      text
        .split('\n')
        .map((line) => line.split('\t'))
        .filter(({ length }) => length > 1),
    ),
  );
  reader.hide(textWithMargins(page, graphics.glyphs));
  reader.at('notes and fields').show(await annotationsOf(page));
  await readDrawnText(reader.at('drawing'), page, graphics, unmappedFonts);
  if (graphics.pictures.length > 0) {
    const { readPictures } = await import('./pictures.ts');
    for (const number of await readPictures(reader.at('picture'), page, graphics.pictures)) read.add(number);
  }
  checkNothingLost();
}
