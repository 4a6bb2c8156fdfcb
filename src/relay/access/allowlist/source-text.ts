// The text of a hand-written file while it is edited: plain \n here, and its own BOM and line ends
// again when it is saved.

export class SourceText {
  readonly #bom: string;
  /** How each line ended in the file. */
  readonly #ends: string[];
  #text: string;

  constructor(saved: string) {
    this.#bom = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
    this.#ends = saved.match(/\r\n?|\n/g) ?? [];
    this.#text = saved.slice(this.#bom.length).replace(/\r\n?/g, '\n');
  }

  get text(): string {
    return this.#text;
  }

  /** One level of indentation, as the file has it. */
  get indentUnit(): string {
    return /\n( +)[^\s#]/.exec(this.#text)?.[1] ?? '  ';
  }

  toString(): string {
    const ends = this.#ends.values();
    return this.#bom + this.#text.replaceAll('\n', () => ends.next().value as string);
  }

  lineStart(offset: number): number {
    return this.#text.slice(0, offset).lastIndexOf('\n') + 1;
  }

  lineEnd(offset: number): number {
    return `${this.#text}\n`.indexOf('\n', offset);
  }

  indentAt(offset: number): string {
    return /^ */.exec(this.#text.slice(this.lineStart(offset)))?.[0] ?? '';
  }

  /** New lines end as the line does in which they are put. */
  splice(start: number, end: number, text: string): void {
    const [before, old] = [this.#text.slice(0, start), this.#text.slice(start, end)];
    const line = breaksIn(before);
    const lineEnd = this.#ends[line] ?? this.#ends.at(-1) ?? '\n';
    this.#ends.splice(line, breaksIn(old), ...new Array<string>(breaksIn(text)).fill(lineEnd));
    this.#text = before + text + this.#text.slice(end);
  }

  /** Adds lines at the end of the file. */
  appendLines(lines: string[]): void {
    const { length } = this.#text;
    this.splice(length, length, `${this.lineStart(length) < length ? '\n' : ''}${lines.join('\n')}\n`);
  }

  /** Adds lines below an offset's own, and below the following comments that are indented deeper than `indent`. */
  insertBelow(offset: number, lines: string[], indent: string): void {
    const end = this.lineEnd(offset);
    const comments = new RegExp(`^(?:\\n${indent} +#[^\\n]*)*`).exec(this.#text.slice(end))?.[0] ?? '';
    this.splice(end + comments.length, end + comments.length, `\n${lines.join('\n')}`);
  }

  /** Takes out a span with the gap that it would leave, or its whole line if nothing else is on it. */
  erase(start: number, end: number): void {
    const [lineStart, lineEnd] = [this.lineStart(start), this.lineEnd(end)];
    const [before, after] = [this.#text.slice(lineStart, start), this.#text.slice(end, lineEnd)];
    if ((before + after).trim() !== '') {
      // A comment needs the space before it.
      const needed = /\S$/.test(before) && /^\s*[#\]}]/.test(after);
      this.splice(start, needed ? end : lineEnd - after.trimStart().length, '');
    } else if (lineEnd < this.#text.length) this.splice(lineStart, lineEnd + 1, '');
    else this.splice(Math.max(0, lineStart - 1), lineEnd, '');
  }
}

function breaksIn(text: string): number {
  return text.split('\n').length - 1;
}
