// Which parts of an Office file a reader sees, in what order, and under what heading.

import { posix } from 'node:path';
import { type PartText, parseDocument } from './document-text.ts';
import { parseSheet, parseWorkbook } from './sheet-text.ts';
import { attribute, findElements, type XmlElement } from './xml.ts';

export interface Section {
  path: string;
  /** Empty for a document's body. */
  heading: string;
  parse?: (xml: string) => PartText;
}

/** The XML of the package's parts, by path. */
export type Parts = ReadonlyMap<string, string>;

interface Relationship {
  id?: string;
  /** The last word of its type, such as `comments`. */
  kind: string;
  path: string;
}

/** The headings of the parts that belong to a document, a sheet or a slide. */
const HEADINGS = new Map([
  ['header', 'header'],
  ['footer', 'footer'],
  ['footnotes', 'footnotes'],
  ['endnotes', 'endnotes'],
  ['comments', 'comments'],
  ['threadedComment', 'comments'],
  ['notesSlide', 'notes'],
  ['diagramData', 'diagram'],
  ['chart', 'chart'],
  ['drawing', 'drawing'],
]);

export function outlineOf(parts: Parts): Section[] {
  if (parts.has('content.xml')) return [{ path: 'content.xml', heading: '', parse: parseDocument }];
  const path = relationshipsOf(parts, '').find(({ kind }) => kind === 'officeDocument')?.path ?? '';
  const xml = parts.get(path);
  if (!xml) return [];
  const related = relationshipsOf(parts, path);
  const pathOf = ({ attributes }: XmlElement) => {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
    return related.find((relationship) => relationship.id === id)?.path ?? '';
  };
  const partOf = (wanted: string) => parts.get(related.find(({ kind }) => kind === wanted)?.path ?? '');

  let sections: Section[] = [{ path, heading: '' }];
  if (/<(?:\w+:)?workbook[\s>]/.test(xml)) {
    const workbook = parseWorkbook(xml, partOf('sharedStrings'), partOf('styles'));
    sections = findElements(xml, 'sheet').map((sheet) => ({
      path: pathOf(sheet),
      heading: `sheet ${attribute(sheet, 'name')}${/hidden/i.test(attribute(sheet, 'state') ?? '') ? ' (hidden)' : ''}`,
      parse: (sheetXml) => parseSheet(sheetXml, workbook),
    }));
  } else if (/<(?:\w+:)?presentation[\s>]/.test(xml)) {
    const slides = findElements(xml, 'sldId').map(pathOf).filter(Boolean);
    sections = slides.map((slide, index) => ({ path: slide, heading: `slide ${index + 1}` }));
  }
  return sections.flatMap((section) => [section, ...attachedTo(parts, section)]);
}

function attachedTo(parts: Parts, { path, heading }: Section): Section[] {
  return relationshipsOf(parts, path)
    .filter(({ kind }) => HEADINGS.has(kind))
    .map(({ kind, path }) => ({ path, heading: [heading, HEADINGS.get(kind)].filter(Boolean).join(', ') }));
}

function relationshipsOf(parts: Parts, path: string): Relationship[] {
  const folder = posix.dirname(path);
  const xml = parts.get(posix.join(folder, '_rels', `${posix.basename(path)}.rels`)) ?? '<Relationships/>';
  return findElements(xml, 'Relationship').map(({ attributes: { Id, Type = '', Target = '' } }) => ({
    id: Id,
    kind: posix.basename(Type),
    path: posix.resolve('/', folder, Target).slice(1),
  }));
}
