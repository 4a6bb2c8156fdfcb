// Walks an XML part, and gathers the words that stand in its attributes, comments and instructions.

import { SaxesParser } from 'saxes';
import { joinSeparately } from '../text/strings.ts';

export interface XmlElement {
  /** As written, such as `w:p`. */
  name: string;
  local: string;
  attributes: Record<string, string>;
}

export interface XmlVisitor {
  open?(element: XmlElement): void;
  text?(text: string, parent: XmlElement): void;
  close?(element: XmlElement): void;
}

/** Numbers, revision ids, colours, GUIDs, cell references, single short words and the formats' own URLs. */
const MECHANICAL =
  /^(?:-?\d*\.?\d*(?:[a-z]{2}|%)?|#?[\dA-F]{6,8}|\{[\dA-F-]{36}\}|[A-Z]{1,3}\d+(?::[A-Z]{1,3}\d+)?|[A-Za-z]{1,7}|http:\/\/(?:schemas\.[a-z.]+|purl\.org|www\.w3\.org)\/[\w/.#-]*)$/;

/** What locks a sheet or a document against editing is a hash, and opens nothing. */
const LOCK = /[pP]rotect(?:ion|edRange)$|^fileSharing$|^modifyVerifier$/;
const LOCK_HASH = /password$|hash|salt|protection-key/i;

const SECRET_NAME = /pass|pwd|secret|token|key$|รหัส/i;

export function localName(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** An attribute by its local name, since the prefix is the writer's choice. */
export function attribute({ attributes }: XmlElement, local: string): string | undefined {
  if (local in attributes) return attributes[local];
  for (const name in attributes) if (localName(name) === local) return attributes[name];
  return undefined;
}

/** Throws if the XML is not well-formed. Returns the words that are outside its elements' text. */
export function walkXml(xml: string, visitor: XmlVisitor): string {
  const values = new Set<string>();
  const stack: XmlElement[] = [];
  const parser = new SaxesParser<{ xmlns: false; position: false }>({ xmlns: false, position: false });
  const onText = (text: string) => stack.length > 0 && visitor.text?.(text, stack.at(-1) as XmlElement);
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, local: localName(name), attributes };
    stack.push(element);
    gatherAttributes(element, values);
    // A pivot table keeps each column's values under its name, even after the source has been deleted.
    const column = stack.at(-3);
    if (column?.local === 'cacheField' && SECRET_NAME.test(column.attributes.name ?? ''))
      values.add(`${column.attributes.name}: ${attributes.v}`);
    visitor.open?.(element);
  });
  parser.on('closetag', () => {
    const element = stack.pop() as XmlElement;
    visitor.close?.(element);
  });
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('comment', (text) => values.add(text));
  parser.on('doctype', (text) => values.add(text));
  parser.on('processinginstruction', ({ body }) => values.add(body));
  parser.write(xml).close();
  return joinSeparately(values);
}

function gatherAttributes(element: XmlElement, values: Set<string>): void {
  for (const name in element.attributes) {
    const value = element.attributes[name] as string;
    if (name.length > 2 && SECRET_NAME.test(name)) {
      const isLock = name.includes('protection-key') || LOCK.test(element.local);
      if (!isLock && !/^(?:\{.*\}|true|false|\d?)$/.test(value)) values.add(`${localName(name)}="${value}"`);
    } else if (!MECHANICAL.test(value) && !(LOCK.test(element.local) && LOCK_HASH.test(name)))
      values.add(value);
    // A variable, as in <w:docVar w:name="password" w:val="..."/>.
    if (name.endsWith('name') && SECRET_NAME.test(value))
      values.add(`${value}: ${attribute(element, 'val') ?? attribute(element, 'string-value') ?? ''}`);
  }
}

/** The elements of one name, for the parts that only list others. */
export function findElements(xml: string, local: string): XmlElement[] {
  const found: XmlElement[] = [];
  walkXml(xml, { open: (element) => element.local === local && found.push(element) });
  return found;
}
