// Words that a page draws and that its text leaves out: outside its edges, as outlines, or in a font with no Unicode map.

import { reasons } from '../messages.ts';
import type { Reader } from '../reader.ts';
import { unscannable } from '../unscannable.ts';
import { type Glyph, graphicsOf, multiply, type PageGraphics, type Shape } from './page-graphics.ts';
import { normalizeThai } from './page-text.ts';
import type { PdfPage } from './pdfjs.ts';

/** By PDF.js's number for each path command: its letter in SVG, and how many coordinates it takes. */
const COMMANDS = [
  ['M', 2],
  ['L', 2],
  ['C', 6],
  ['Q', 4],
  ['Z', 0],
] as const;

/** Bullets and rounded boxes come in a few shapes, and letters in many. */
const MIN_DISTINCT_SHAPES = 6;
/** A font of bullets or icons has only a few glyphs in use. */
const MIN_UNMAPPED_GLYPHS = 6;
const PIXELS_PER_POINT = 200 / 72;
const MAX_SIDE = 5000;

/** The names of the fonts whose glyphs mostly stand for no known character. */
export function findUnmappedFonts(glyphs: Glyph[]): Set<string> {
  const byFont = new Map<string, Map<string, boolean>>();
  for (const { font, unicode, fontChar, operatorListId } of glyphs) {
    const isGuess = Boolean(font.composite) && font.toUnicode?.firstChar !== undefined;
    const used = byFont.get(font.loadedName) ?? new Map();
    used.set(
      operatorListId ?? fontChar,
      isGuess || /^[\p{Cc}\p{Co}\uFFFD]+$/u.test(normalizeThai(unicode) || '\0'),
    );
    byFont.set(font.loadedName, used);
  }
  const unmapped = [...byFont].filter(([, used]) => {
    const { length } = [...used.values()].filter(Boolean);
    return length >= MIN_UNMAPPED_GLYPHS && length > used.size / 3;
  });
  return new Set(unmapped.map(([name]) => name));
}

/** All of the page's glyphs as text, if some are outside the page or in an annotation. */
export function textWithMargins(page: PdfPage, glyphs: Glyph[]): string {
  const { width, height } = page.getViewport({ scale: 1 });
  const isLeftOut = ({ matrix: [, , , , x, y], inAnnotation }: Glyph) =>
    inAnnotation || x < 0 || y < 0 || x > width || y > height;
  if (!glyphs.some(isLeftOut)) return '';
  const pieces = glyphs.map(({ unicode, matrix: [, , , , x, y] }, index) => {
    const before = glyphs[index - 1];
    if (!before) return unicode;
    const [a, b, , , endX, endY] = multiply(before.matrix, [1, 0, 0, 1, before.width, 0]);
    const [dx, dy, square] = [x - endX, y - endY, a * a + b * b];
    const [along, across] = [(dx * a + dy * b) / square, (dy * a - dx * b) / square];
    if (Math.abs(across) > 0.7) return `\n${unicode}`;
    return along > 0.15 || along < -1 ? ` ${unicode}` : unicode;
  });
  return normalizeThai(pieces.join(''));
}

/** Draws the page's shapes and glyphs and reads them by OCR, if any of them may be letters that are not in its text. */
export async function readDrawnText(
  reader: Reader,
  page: PdfPage,
  { shapes, glyphs }: PageGraphics,
  unmappedFonts: ReadonlySet<string>,
): Promise<void> {
  const curves = shapes.flatMap(
    ({ path }) =>
      toSvgPath(path)
        .replace(/[^A-Z]/g, '')
        .match(/M(?=L*[CQ]|L{8})[^M]*/g) ?? [],
  );
  // The same curves in the same order are the same logo.
  const hasOutlines = new Set(curves).size >= MIN_DISTINCT_SHAPES && reader.isNew(curves.join(''));
  if (!hasOutlines && unmappedFonts.size === 0) return;

  // Large shapes go first, so that none covers a letter.
  const drawn = shapes.toSorted((a, b) => b.area - a.area);
  for (const glyph of glyphs) {
    const outlines = await outlinesOf(page, glyph);
    if (!outlines && unmappedFonts.has(glyph.font.loadedName)) throw unscannable(reasons.unreadableText);
    drawn.push(...(outlines ?? []));
  }
  const [{ rasterize }, { readPixels }] = await Promise.all([
    import('../graphics/svg.ts'),
    import('../graphics/picture.ts'),
  ]);
  await readPixels(reader, await rasterize(toSvg(page, drawn)));
}

/** Undefined if the font is not in the file. */
async function outlinesOf(page: PdfPage, glyph: Glyph): Promise<Shape[] | undefined> {
  const { font, fontChar, operatorListId = '', matrix, colour } = glyph;
  const procedure = font.charProcOperatorList?.[operatorListId];
  if (procedure && font.fontMatrix) {
    const { shapes } = await graphicsOf(page, procedure, multiply(matrix, font.fontMatrix));
    return shapes.map((shape) => ({ ...shape, colour }));
  }
  const id = `${font.loadedName}_path_${fontChar}`;
  if (font.missingFile || !page.commonObjs.has(id)) return font.missingFile ? undefined : [];
  return [{ path: page.commonObjs.get(id).path, matrix, colour, paint: 'nonzero', area: 0 }];
}

function toSvg(page: PdfPage, shapes: Shape[]): string {
  const { width, height } = page.getViewport({ scale: 1 });
  const scale = Math.min(PIXELS_PER_POINT, MAX_SIDE / Math.max(width, height));
  const paths = shapes.map(({ path, matrix, colour, paint }) => {
    const lineWidth = 0.8 / Math.hypot(matrix[0], matrix[1]);
    const style =
      paint === 'stroke'
        ? `fill="none" stroke="${colour}" stroke-width="${lineWidth}"`
        : `fill="${colour}" fill-rule="${paint}"`;
    return `<path transform="matrix(${matrix.join(' ')})" ${style} d="${toSvgPath(path)}"/>`;
  });
  const size = `width="${Math.ceil(width * scale)}" height="${Math.ceil(height * scale)}" viewBox="0 0 ${width} ${height}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size}><rect width="100%" height="100%" fill="#fff"/>${paths.join('')}</svg>`;
}

function toSvgPath(path: ArrayLike<number>): string {
  let written = '';
  for (let at = 0; at < path.length; ) {
    const [letter, count] = COMMANDS[path[at++] as number] ?? COMMANDS[4];
    written += letter;
    for (const end = at + count; at < end; at++)
      written += `${Math.round((path[at] as number) * 1000) / 1000} `;
  }
  return written;
}
