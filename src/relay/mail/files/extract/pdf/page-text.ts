// A page's text, as a person would copy it.

import type { PdfObjects } from './objects.ts';
import type { PdfPage } from './pdfjs.ts';
import { asList, decodeName, decodeString, PdfParser, PdfRef, type PdfValue } from './syntax.ts';

/** The marks and letters that Thai fonts keep, shifted or cut, in the private-use block from U+F700. */
const THAI_VARIANTS = [
  ...'ฐ\u0E34\u0E35\u0E36\u0E37\u0E48\u0E49\u0E4A\u0E4B\u0E4C\u0E48\u0E49\u0E4A\u0E4B\u0E4Cญ\u0E31\u0E4D\u0E47\u0E48\u0E49\u0E4A\u0E4B\u0E4C\u0E38\u0E39\u0E3A',
];

const MAX_NESTING = 12;

/** Also joins the two halves of ำ, which fonts draw with the tone mark on either side of the first. */
export function normalizeThai(text: string): string {
  return text
    .replace(/[\uF700-\uF71A]/g, (variant) => THAI_VARIANTS[variant.charCodeAt(0) - 0xf700] as string)
    .replace(/\u0E4D([\u0E48-\u0E4B]?)\u0E32/g, '$1\u0E33')
    .replaceAll('\0', '');
}

/** Text in `skippedFonts` is left out. A gap as wide as that between two columns becomes a tab. */
export async function textOf(
  page: PdfPage,
  objects: PdfObjects,
  skippedFonts: ReadonlySet<string> = new Set(),
): Promise<string> {
  const { items } = await page.getTextContent({ includeMarkedContent: true });
  const marks = items.filter((item) => 'type' in item && item.type === 'beginMarkedContentProps');
  const stated = marks.length > 0 && page.ref ? actualTextsOf(objects, new PdfRef(page.ref.num)) : [];
  const actualTexts = stated.length === marks.length ? stated.values() : [].values();

  let [text, size] = ['', 0];
  /** For each open mark, the text that stands for its glyphs. It becomes empty once it is written. */
  const open: (string | undefined)[] = [];
  for (const item of items) {
    if ('type' in item) {
      if (item.type !== 'endMarkedContent')
        open.push(item.type === 'beginMarkedContent' ? undefined : actualTexts.next().value);
      else text += open.pop() ?? '';
      continue;
    }
    const replaced = open.findIndex((actual) => actual !== undefined);
    const isSpace = item.str.trim() === '';
    if (isSpace && (replaced < 0 || (open[replaced] !== '' && !open[replaced]?.startsWith(' '))))
      text += item.str && item.width > size ? '\t' : item.str;
    else if (replaced >= 0) {
      text += open[replaced];
      open.fill('', replaced);
    } else if (!skippedFonts.has(item.fontName)) text += item.str;
    size = item.height || size;
    if (item.hasEOL) text += '\n';
  }
  return normalizeThai(text);
}

/** PDF.js ignores /ActualText, where Chromium and LibreOffice write what a cluster of Thai glyphs says. */
function actualTextsOf(objects: PdfObjects, page: PdfRef): (string | undefined)[] {
  const texts: (string | undefined)[] = [];
  const walk = (streams: PdfValue[], resources: PdfValue | undefined, depth: number) => {
    const parts = streams.flatMap((stream) => objects.find(stream) ?? []);
    const content = parts.map((part) => objects.decode(part).toString('latin1')).join('\n');
    for (const [operator, [name, properties]] of new PdfParser(content).operations()) {
      if (operator === 'BDC') {
        const actual = objects.get(properties, 'ActualText');
        texts.push(Buffer.isBuffer(actual) ? decodeString(actual) : undefined);
      } else if (operator === 'Do' && depth < MAX_NESTING) {
        const form = objects.get(resources, 'XObject', decodeName(String(name)));
        if (form && objects.get(form, 'Subtype') === '/Form')
          walk([form], objects.get(form, 'Resources') ?? resources, depth + 1);
      }
    }
  };
  const contents = objects.get(page, 'Contents');
  const list = objects.resolve(contents);
  const resources = objects.get(page, 'Resources') ?? objects.get(page, 'Parent', 'Resources');
  walk(Array.isArray(list) ? list : asList(contents), resources, 0);
  return texts;
}

/** What is typed into a page's form fields and written in its notes. */
export async function annotationsOf(page: PdfPage): Promise<string> {
  const lines = (await page.getAnnotations()).map(({ fieldName, fieldValue, contentsObj }) =>
    fieldName && fieldValue ? `${fieldName}: ${fieldValue}` : contentsObj?.str,
  );
  return [...new Set(lines.filter(Boolean))].join('\n\n');
}
