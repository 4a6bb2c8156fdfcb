// Edits YAML text in place. Printing a `yaml` Document would move comments and change indents, line ends and
// list styles, so the parser is used only for positions, and each change is a splice of the text.

import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isPair,
  isSeq,
  type Pair,
  type ParsedNode,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { SourceText } from './source-text.ts';

export type YamlValue = string | string[] | YamlMapping;
export type YamlMapping = { [key: string]: YamlValue };

type Field = Pair<ParsedNode, ParsedNode | null>;
type Item = Field | ParsedNode;
type Collection = YAMLMap.Parsed | YAMLSeq.Parsed;

/** Where following a path stopped: the deepest mapping reached, the matching field if any, and the unmatched keys. */
interface PathEnd {
  map: YAMLMap.Parsed;
  field?: Field;
  rest: string[];
}

/** Matches from the end of an item in a flow collection to its comma, skipping comments. */
const UP_TO_COMMA = /^(?:\s|#[^\n]*\n)*,/;

export class YamlEditor {
  readonly #source: SourceText;
  readonly #normalize: (written: string) => string;

  /** Two keys, or two items of a list, are the same if `normalize` makes them so. */
  constructor(text: string, normalize: (written: string) => string) {
    this.#source = new SourceText(text);
    this.#normalize = normalize;
  }

  toString(): string {
    return this.#source.toString();
  }

  /** Sets a value, creating any missing parents. A list is treated as a set: items that remain are not rewritten. */
  set(path: string[], value: YamlValue): void {
    const document = this.#parse();
    if (!isMap(document.contents)) {
      this.#source.appendLines(this.#block(nest(path, value) as YamlMapping, ''));
      return;
    }
    const { map, field, rest } = this.#follow(document.contents, path);
    const wanted = nest(rest, value);
    if (!field) this.#append(map, wanted);
    else if (isSeq(field.value) && Array.isArray(wanted))
      this.#setItems(path, field.value.toJS(document), wanted);
    else if (!isMapping(wanted)) this.#replace(field, wanted);
    else this.#fill(map, field, { ...(isAlias(field.value) && field.value.toJS(document)), ...wanted });
  }

  /** Deletes a field. Does nothing if the field comes from an alias. */
  delete(path: string[]): void {
    const { map, field, rest } = this.#find(path);
    if (field && rest.length === 0) this.#remove(map, field);
  }

  #parse(): Document.Parsed {
    return parseDocument(this.#source.text, { schema: 'failsafe', customTags: ['null'], stringKeys: true });
  }

  #find(path: string[]): PathEnd {
    return this.#follow(this.#parse().contents as YAMLMap.Parsed, path);
  }

  #follow(map: YAMLMap.Parsed, path: string[]): PathEnd {
    const [name, ...rest] = path;
    const field = map.items.find(({ key }) => this.#normalize(String(key)) === name);
    if (!field) return { map, rest: path };
    const inner = field.value;
    const descends = rest.length > 0 && isMap(inner) && !/^\{\s*\}$/.test(this.#sourceOf(inner));
    return descends ? this.#follow(inner, rest) : { map, field, rest };
  }

  /** An added item overwrites a removed one where possible, and so inherits its position and comment. */
  #setItems(path: string[], written: string[], values: string[]): void {
    // Each splice moves what follows it, so the list is looked up afresh.
    const list = () => this.#find(path).field?.value as YAMLSeq.Parsed;
    const old = written.map(this.#normalize);
    const wanted = values.map(this.#normalize);
    const added = values.filter((value) => !old.includes(this.#normalize(value)));
    const removed = [...old.keys()].filter((index) => !wanted.includes(old[index] as string));

    for (const value of added) {
      const [current, index] = [list(), removed.shift()];
      if (index === undefined) this.#append(current, value);
      else this.#source.splice(...this.#span(current.items[index] as Item), inline(value));
    }
    for (const index of removed.reverse()) {
      const current = list();
      this.#remove(current, current.items[index] as Item);
    }
  }

  #replace(field: Field, value: YamlValue): void {
    if (field.value && this.#sourceOf(field.value)) {
      this.#source.splice(...this.#span(field.value), inline(value));
    } else {
      this.#source.splice(this.#span(field.key)[1], this.#span(field)[1], `: ${inline(value)}`);
    }
  }

  /** Writes fields as the value of an entry that is empty or an alias, in block style where possible. */
  #fill(map: YAMLMap.Parsed, field: Field, fields: YamlMapping): void {
    if (map.flow || !hasFields(fields)) {
      this.#replace(field, fields);
      return;
    }
    const [start, end] = this.#span(field);
    const indent = this.#source.indentAt(start);
    this.#source.insertBelow(end, this.#block(fields, indent + this.#source.indentUnit), indent);
    if (field.value && this.#sourceOf(field.value)) {
      const [from, to] = this.#span(field.value);
      this.#source.splice(this.#source.text.slice(0, from).replace(/[ \t]+$/, '').length, to, '');
    }
  }

  /** Adds fields to a mapping, or an item to a list, in the style of the last one. */
  #append(collection: Collection, value: YamlValue): void {
    const source = this.#source;
    const [opening, closing] = this.#span(collection);
    const written = isMapping(value) ? inlineFields(value) : inline(value);
    const last = collection.items.at(-1);
    if (!last) {
      source.splice(opening + 1, opening + 1, written);
      return;
    }

    const [start, end] = this.#span(last);
    if (!collection.flow) {
      const indent = source.indentAt(opening);
      source.insertBelow(
        end,
        isMapping(value) ? this.#block(value, indent) : [`${indent}- ${written}`],
        indent,
      );
    } else if (source.lineEnd(end) >= closing || source.lineStart(start) <= opening) {
      source.splice(end, end, `, ${written}`);
    } else {
      const comma = UP_TO_COMMA.exec(source.text.slice(end))?.[0] ?? '';
      const indent = source.indentAt(start);
      source.insertBelow(end + comma.length, [indent + written + (comma && ',')], indent);
      if (!comma) source.splice(end, end, ',');
    }
  }

  /** A comment beside the item is kept. */
  #remove(collection: Collection, item: Item): void {
    const source = this.#source;
    const [start, end] = this.#span(item);
    const before = source.text.slice(source.lineStart(start), start);
    const comma = collection.flow && UP_TO_COMMA.exec(source.text.slice(end))?.[0];
    if (comma) source.splice(end + comma.length - 1, end + comma.length, '');
    // Also remove the item's prefix: its dash, or the comma before the last one in brackets.
    const prefix = comma ? '' : ((collection.flow ? /,[ \t]*$/ : /- +$/).exec(before)?.[0] ?? '');
    source.erase(start - prefix.length, end);
  }

  /** From an item's first character to its last. The parser's own ranges include trailing space and comments. */
  #span(item: Item): [start: number, end: number] {
    if (isPair(item)) {
      const [start, keyEnd] = this.#span(item.key);
      const colon = /^[ \t]*:/.exec(this.#source.text.slice(keyEnd))?.[0] ?? '';
      return [
        start,
        item.value && this.#sourceOf(item.value) ? this.#span(item.value)[1] : keyEnd + colon.length,
      ];
    }
    const [start] = item.range;
    const last = isCollection(item) && !item.flow && item.items.at(-1);
    return [start, last ? this.#span(last as Item)[1] : start + this.#sourceOf(item).length];
  }

  #sourceOf({ range: [start, end] }: ParsedNode): string {
    return this.#source.text.slice(start, end).trimEnd();
  }

  #block(fields: YamlMapping, indent: string): string[] {
    return Object.entries(fields).flatMap(([key, value]) =>
      isMapping(value) && hasFields(value)
        ? [`${indent}${inline(key)}:`, ...this.#block(value, indent + this.#source.indentUnit)]
        : [indent + inlineFields({ [key]: value })],
    );
  }
}

function nest(path: string[], value: YamlValue): YamlValue {
  return path.reduceRight<YamlValue>((inner, key) => ({ [key]: inner }), value);
}

function isMapping(value: YamlValue): value is YamlMapping {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function hasFields(mapping: YamlMapping): boolean {
  return Object.keys(mapping).length > 0;
}

function inline(value: YamlValue): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (isMapping(value)) return `{${inlineFields(value)}}`;
  return /^(?!null$)\w[\w.-]*$/i.test(value) ? value : JSON.stringify(value);
}

function inlineFields(fields: YamlMapping): string {
  return Object.entries(fields)
    .map(([key, value]) => `${inline(key)}: ${inline(value)}`)
    .join(', ');
}
