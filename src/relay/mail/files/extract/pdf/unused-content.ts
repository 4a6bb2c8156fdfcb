// Editors leave old content in a PDF. These functions make PDFs that show it, so that it is read like any page.

import type { PdfObject, PdfObjects } from './objects.ts';
import { PdfRef } from './syntax.ts';

const END_OF_FILE = '%%EOF';

export const isPage = ({ dict }: PdfObject) => dict.get('Type') === '/Page';
export const isPicture = ({ dict, stream }: PdfObject) =>
  dict.get('Subtype') === '/Image' && stream !== undefined;

/** A mask is read with its picture, and a page's thumbnail shows that page, so neither counts. */
export function picturesAmong(objects: PdfObject[]): PdfObject[] {
  const parts = objects.flatMap(({ dict }) => ['SMask', 'Mask', 'Thumb'].map((key) => dict.get(key)));
  const masks = new Set(parts.map((part) => part instanceof PdfRef && part.number));
  return objects.filter((object) => isPicture(object) && !masks.has(object.number));
}

/** The file as it was before each update that replaced a page or a stream. */
export function earlierRevisions(bytes: Buffer, objects: PdfObjects): Buffer[] {
  const ends = objects.gaps
    .filter(({ text }) => text.includes(END_OF_FILE))
    .map(({ offset, text }) => offset + text.lastIndexOf(END_OF_FILE) + END_OF_FILE.length);
  const needed = new Set<number>();
  const previous = new Map<number, PdfObject>();
  for (const object of objects.all) {
    const old = previous.get(object.number);
    previous.set(object.number, object);
    const wasDrawn =
      old && (isPage(old) || (old.stream && !/XRef|Metadata|ObjStm/.test(String(old.dict.get('Type')))));
    const end = wasDrawn && ends.findLast((offset) => offset > old.offset && offset <= object.offset);
    if (end) needed.add(end);
  }
  return [...needed].map((end) => bytes.subarray(0, end));
}

/** The file with an update whose pages are those pages and pictures that are not among the objects `read`. */
export function withUnusedContent(
  bytes: Buffer,
  objects: PdfObjects,
  read: ReadonlySet<number>,
): { bytes: Buffer; pages: number } | undefined {
  const latest = [...objects.latest];
  const pictures = new Set(picturesAmong(latest));
  const unused = latest.filter(
    (object) => !read.has(object.number) && (isPage(object) || pictures.has(object)),
  );
  if (unused.length === 0) return undefined;

  const root = latest.reduce((highest, { number }) => Math.max(highest, number), 0) + 1;
  const added = ['', ''];
  const add = (body: string) => `${root + added.push(body) - 1} 0 R`;
  const draw = add('<</Length 26>>stream\n100 0 0 100 0 0 cm /P Do  \nendstream');
  const kids = unused.map((object) => {
    const reference = `${object.number} ${object.generation} R`;
    if (isPage(object)) return reference;
    return add(
      `<</Type/Page/MediaBox[0 0 100 100]/Resources<</XObject<</P ${reference}>>>>/Contents ${draw}>>`,
    );
  });
  added[0] = `<</Type/Catalog/Pages ${root + 1} 0 R>>`;
  added[1] = `<</Type/Pages/Count ${kids.length}/Kids[${kids.join(' ')}]>>`;

  // Objects that were deleted are listed again.
  const entries = latest.filter(({ isCompressed }) => !isCompressed).map(tableEntry);
  let update = '\n';
  for (const [index, body] of added.entries()) {
    entries.push(tableEntry({ number: root + index, generation: 0, offset: bytes.length + update.length }));
    update += `${root + index} 0 obj\n${body}\nendobj\n`;
  }
  const previous =
    /startxref\s+(\d+)/.exec(bytes.toString('latin1', bytes.lastIndexOf('startxref')))?.[1] ?? 0;
  const trailer = `<</Size ${root + added.length}/Root ${root} 0 R/Prev ${previous}>>`;
  update += `xref\n${entries.join('')}trailer\n${trailer}\nstartxref\n${bytes.length + update.length}\n${END_OF_FILE}\n`;
  return { bytes: Buffer.concat([bytes, Buffer.from(update)]), pages: kids.length };
}

function tableEntry({
  number,
  generation,
  offset,
}: Pick<PdfObject, 'number' | 'generation' | 'offset'>): string {
  return `${number} 1\n${String(offset).padStart(10, '0')} ${String(generation).padStart(5, '0')} n \n`;
}
