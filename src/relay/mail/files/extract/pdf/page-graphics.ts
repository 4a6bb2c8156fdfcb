// Follows a page's operators, and lists what they draw and where: shapes, glyphs and pictures.

import { getResolvedPDFJS } from 'unpdf';
import { loadObject, type PdfPage } from './pdfjs.ts';

/** Maps to points from the top left corner of the page as it is shown. */
export type Matrix = [number, number, number, number, number, number];

export interface Shape {
  /** Each command's number, and then its coordinates. */
  path: ArrayLike<number>;
  matrix: Matrix;
  colour: string;
  paint: 'nonzero' | 'evenodd' | 'stroke';
  area: number;
}

export interface Font {
  loadedName: string;
  fontMatrix?: Matrix;
  composite?: boolean;
  missingFile?: boolean;
  /** Has `firstChar` if PDF.js made it up. */
  toUnicode?: { firstChar?: number };
  charProcOperatorList?: Record<string, OperatorList>;
}

export interface Glyph {
  unicode: string;
  fontChar: string;
  operatorListId?: string;
  font: Font;
  /** Its unit is the font's size. */
  matrix: Matrix;
  width: number;
  colour: string;
  inAnnotation: boolean;
}

export interface Pixels {
  width: number;
  height: number;
  /** 1 or none: a bit for each pixel. 2: RGB. 3: RGBA. */
  kind?: number;
  data: Uint8Array | string;
  /** The object's number, and then R. */
  ref?: string;
}

export interface PageGraphics {
  shapes: Shape[];
  glyphs: Glyph[];
  /** A string is an id for `loadObject`. */
  pictures: { source: Pixels | string; matrix: Matrix }[];
}

type OperatorList = Awaited<ReturnType<PdfPage['getOperatorList']>>;
type ShownGlyph = Pick<Glyph, 'unicode' | 'fontChar' | 'operatorListId' | 'width'> & { isSpace: boolean };

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** Applies `inner` first. */
export function multiply([a, b, c, d, e, f]: Matrix, inner: ArrayLike<number>): Matrix {
  const [g, h, i, j, k, l] = Array.from(inner) as Matrix;
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, a * k + c * l + e, b * k + d * l + f];
}

export async function graphicsOf(page: PdfPage, list?: OperatorList, start?: Matrix): Promise<PageGraphics> {
  const { OPS } = await getResolvedPDFJS();
  const names = new Map(Object.entries(OPS).map(([name, code]) => [code, name]));
  const { fnArray, argsArray } = list ?? (await page.getOperatorList());
  const base = start ?? (page.getViewport({ scale: 1 }).transform as Matrix);
  const graphics: PageGraphics = { shapes: [], glyphs: [], pictures: [] };
  const text = {
    font: undefined as Font | undefined,
    size: 0,
    charSpacing: 0,
    wordSpacing: 0,
    scale: 1,
    leading: 0,
  };
  let state = { matrix: base, fill: '#000', stroke: '#000', inAnnotation: false, ...text };
  const saved: (typeof state)[] = [];
  let [line, pen] = [IDENTITY, IDENTITY];

  const transform = (matrix?: ArrayLike<number>) => {
    state.matrix = multiply(state.matrix, matrix ?? IDENTITY);
  };
  const startLine = (matrix: Matrix) => {
    [line, pen] = [matrix, matrix];
  };
  const advance = (distance: number) => {
    pen = multiply(pen, [1, 0, 0, 1, distance * state.scale, 0]);
  };
  const setFont = async ([id, size]: [string, number]) => {
    state = { ...state, font: await loadObject<Font>(page, id), size };
  };
  const showGlyph = ({ unicode, fontChar, operatorListId, width: units, isSpace }: ShownGlyph) => {
    const { font, size, scale, fill: colour, inAnnotation } = state;
    const width = units * (font?.fontMatrix?.[0] ?? 0.001);
    const matrix = multiply(multiply(state.matrix, pen), [size * scale, 0, 0, size, 0, 0]);
    if (font)
      graphics.glyphs.push({ unicode, fontChar, operatorListId, font, matrix, width, colour, inAnnotation });
    advance(width * size + state.charSpacing + (isSpace ? state.wordSpacing : 0));
  };
  const addShape = (operator = '', path?: ArrayLike<number>, [x0, y0, x1, y1] = [0, 0, 0, 0]) => {
    if (!path || operator === 'endPath') return;
    const { matrix } = state;
    const area = Math.abs((x1 - x0) * (y1 - y0) * (matrix[0] * matrix[3] - matrix[1] * matrix[2]));
    if (!/fill/i.test(operator))
      graphics.shapes.push({ path, matrix, area, colour: state.stroke, paint: 'stroke' });
    else
      graphics.shapes.push({
        path,
        matrix,
        area,
        colour: state.fill,
        paint: /eoFill/i.test(operator) ? 'evenodd' : 'nonzero',
      });
  };

  for (const [index, code] of fnArray.entries()) {
    const args = argsArray[index];
    const name = names.get(code) ?? '';
    if (/^(?:save|paintFormXObjectBegin|beginAnnotation)$/.test(name)) saved.push({ ...state });
    switch (name) {
      case 'restore':
      case 'paintFormXObjectEnd':
      case 'endAnnotation':
        state = saved.pop() ?? state;
        break;
      case 'transform':
        transform(args);
        break;
      case 'paintFormXObjectBegin':
        transform(args[0]);
        break;
      case 'beginAnnotation':
        state = { ...state, matrix: multiply(multiply(base, args[2]), args[3]), inAnnotation: true };
        break;
      case 'setFillRGBColor':
        state.fill = args[0];
        break;
      case 'setFillColorN':
        state.fill = '#808080';
        break;
      case 'setStrokeRGBColor':
        state.stroke = args[0];
        break;
      case 'constructPath':
        addShape(names.get(args[0]), args[1]?.[0], args[2] ?? undefined);
        break;
      case 'paintImageXObject':
      case 'paintInlineImageXObject':
      case 'paintImageMaskXObject':
        graphics.pictures.push({ source: args[0], matrix: state.matrix });
        break;
      case 'setGState':
        for (const [key, value] of args[0]) if (key === 'Font') await setFont(value);
        break;
      case 'setFont':
        await setFont(args);
        break;
      case 'setCharSpacing':
        state.charSpacing = args[0];
        break;
      case 'setWordSpacing':
        state.wordSpacing = args[0];
        break;
      case 'setHScale':
        state.scale = args[0] / 100;
        break;
      case 'setLeading':
        state.leading = args[0];
        break;
      case 'beginText':
      case 'setTextMatrix':
        startLine(multiply(IDENTITY, args?.[0] ?? IDENTITY));
        break;
      case 'setLeadingMoveText':
      case 'moveText':
        if (name !== 'moveText') state.leading = -args[1];
        startLine(multiply(line, [1, 0, 0, 1, args[0], args[1]]));
        break;
      case 'nextLine':
        startLine(multiply(line, [1, 0, 0, 1, 0, -state.leading]));
        break;
      case 'showText':
        for (const item of args[0] as (ShownGlyph | number)[])
          if (typeof item === 'number') advance((-item * state.size) / 1000);
          else showGlyph(item);
    }
  }
  return graphics;
}
