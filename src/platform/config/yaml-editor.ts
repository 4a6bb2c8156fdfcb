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
import {
  block,
  inline,
  inlineFields,
  isBlock,
  isMapping,
  type YamlMapping,
  type YamlValue,
} from './yaml-print.ts';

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

  /**
   * Sets a value, creating any missing parents. A list of texts is treated as a set: items that remain are not rewritten.
   * A number in the path picks a mapping from a list.
   */
  set(path: string[], value: YamlValue): void {
    const document = this.#parse();
    if (!isMap(document.contents)) {
      this.#source.appendLines(this.#block(nest(path, value) as YamlMapping, ''));
      return;
    }
    const { map, field, rest } = this.#follow(document.contents, path);
    const wanted = nest(rest, value);
    if (!field) this.#appendFields(map, wanted as YamlMapping);
    else if (isSeq(field.value) && Array.isArray(wanted))
      this.#setItems(path, field.value.toJS(document), wanted as string[]);
    else if (!isMapping(wanted)) this.#fill(map, field, wanted);
    else this.#fill(map, field, { ...(isAlias(field.value) && field.value.toJS(document)), ...wanted });
  }

  /** Deletes a field. Does nothing if the field comes from an alias. */
  delete(path: string[]): void {
    if (!isMap(this.#parse().contents)) return;
    const { map, field, rest } = this.#find(path);
    if (field && rest.length === 0) this.#remove(map, field);
  }

  /** Adds a mapping to a list. A mapping that stands in place of the list becomes its first item. */
  appendItem(path: string[], item: YamlMapping): void {
    const end = isMap(this.#parse().contents) ? this.#find(path) : undefined;
    const present = end?.rest.length === 0 ? end.field?.value : undefined;
    if (isSeq(present)) this.#appendItem(present, item);
    else if (!isMap(present)) this.set(path, [item]);
    else {
      this.#wrapInList(present);
      this.appendItem(path, item);
    }
  }

  /** Removes a mapping from a list, or one that stands in place of the list. A field that is left with no value goes too. */
  removeItem(path: string[], index: number): void {
    const value = () => this.#find(path).field?.value;
    const item = () => {
      const list = value();
      return isSeq(list) ? list.items[index] : list;
    };
    // Field by field, so that the comments among them stay.
    for (let map = item(); isMap(map) && !map.flow && map.items.length > 1; map = item())
      this.#remove(map, map.items.at(-1) as Field);
    const list = value();
    if (isSeq(list) && (list.flow || list.items.length > 1)) this.#remove(list, item() as Item);
    else if (isCollection(list) && !list.flow) {
      this.#remove(list, list.items[0] as Item);
      this.delete(path);
    } else this.delete(path);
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
    const [inner, below] = isSeq(field.value)
      ? [field.value.items[Number(rest[0])], rest.slice(1)]
      : [field.value, rest];
    const descends = below.length > 0 && isMap(inner) && !/^\{\s*\}$/.test(this.#sourceOf(inner));
    return descends ? this.#follow(inner, below) : { map, field, rest };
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
      if (index === undefined) this.#appendItem(current, value);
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

  /** Overwrites a field's value, in block style where that is possible. */
  #fill(map: YAMLMap.Parsed, field: Field, value: YamlValue): void {
    if (map.flow || !isBlock(value)) {
      this.#replace(field, value);
      return;
    }
    const [start, end] = this.#span(field);
    const indent = this.#source.indentAt(start);
    this.#source.insertBelow(end, this.#block(value, indent + this.#source.indentUnit), indent);
    if (field.value && this.#sourceOf(field.value)) {
      const [from, to] = this.#span(field.value);
      this.#source.splice(this.#source.text.slice(0, from).replace(/[ \t]+$/, '').length, to, '');
    }
  }

  #wrapInList(map: YAMLMap.Parsed): void {
    const source = this.#source;
    const [start, end] = this.#span(map);
    // From the end, since each splice moves what follows it.
    if (map.flow) source.splice(end, end, ']');
    else
      for (let line = source.lineStart(end); line > start; line = source.lineStart(line - 1))
        source.indent(line);
    source.splice(start, start, map.flow ? '[' : '- ');
  }

  #appendFields(map: YAMLMap.Parsed, fields: YamlMapping): void {
    this.#append(map, inlineFields(fields), (indent) => this.#block(fields, indent));
  }

  #appendItem(list: YAMLSeq.Parsed, item: YamlValue): void {
    this.#append(list, inline(item), (indent) => [`${indent}- ${inline(item)}`]);
  }

  /** Adds to a collection in the style of its last item: `written` within brackets, and otherwise `lines`. */
  #append(collection: Collection, written: string, lines: (indent: string) => string[]): void {
    const source = this.#source;
    const [opening, closing] = this.#span(collection);
    const last = collection.items.at(-1);
    if (!last) {
      source.splice(opening + 1, opening + 1, written);
      return;
    }

    const [start, end] = this.#span(last);
    if (!collection.flow) {
      const indent = ' '.repeat(opening - source.lineStart(opening));
      source.insertBelow(end, lines(indent), indent);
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

  #block(value: YamlMapping | YamlMapping[], indent: string): string[] {
    return block(value, indent, this.#source.indentUnit);
  }
}

function nest(path: string[], value: YamlValue): YamlValue {
  return path.reduceRight<YamlValue>((inner, key) => ({ [key]: inner }), value);
}
