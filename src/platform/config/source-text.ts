// A file's text during editing. Edits see \n line endings and no BOM; `toString` restores the file's own.

export class SourceText {
  readonly #bom: string;
  /** How each line ended in the file. */
  readonly #lineEndings: string[];
  #text: string;

  constructor(saved: string) {
    this.#bom = saved.startsWith('\uFEFF') ? '\uFEFF' : '';
    this.#lineEndings = saved.match(/\r\n?|\n/g) ?? [];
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
    const ends = this.#lineEndings.values();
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

  /** Inserted lines get the line ending of the line at `start`. */
  splice(start: number, end: number, text: string): void {
    const [before, old] = [this.#text.slice(0, start), this.#text.slice(start, end)];
    const line = countLineBreaks(before);
    const lineEnd = this.#lineEndings[line] ?? this.#lineEndings.at(-1) ?? '\n';
    this.#lineEndings.splice(
      line,
      countLineBreaks(old),
      ...new Array<string>(countLineBreaks(text)).fill(lineEnd),
    );
    this.#text = before + text + this.#text.slice(end);
  }

  /** Moves the line that starts here two columns right, unless it is blank. */
  indent(lineStart: number): void {
    if (this.lineEnd(lineStart) > lineStart) this.splice(lineStart, lineStart, '  ');
  }

  /** Adds lines at the end of the file. */
  appendLines(lines: string[]): void {
    const { length } = this.#text;
    this.splice(length, length, `${this.lineStart(length) < length ? '\n' : ''}${lines.join('\n')}\n`);
  }

  /** Inserts lines after the line at `offset`, and after any following comments indented deeper than `indent`. */
  insertBelow(offset: number, lines: string[], indent: string): void {
    const end = this.lineEnd(offset);
    const comments = new RegExp(`^(?:\\n${indent} +#[^\\n]*)*`).exec(this.#text.slice(end))?.[0] ?? '';
    this.splice(end + comments.length, end + comments.length, `\n${lines.join('\n')}`);
  }

  /** Removes a span and the spaces after it, or its whole line if nothing else is on it. */
  erase(start: number, end: number): void {
    const [lineStart, lineEnd] = [this.lineStart(start), this.lineEnd(end)];
    const [before, after] = [this.#text.slice(lineStart, start), this.#text.slice(end, lineEnd)];
    if ((before + after).trim() !== '') {
      // Keep the space before a following comment or closing bracket.
      const keepsSpace = /\S$/.test(before) && /^\s*[#\]}]/.test(after);
      this.splice(start, keepsSpace ? end : lineEnd - after.trimStart().length, '');
    } else if (lineEnd < this.#text.length) this.splice(lineStart, lineEnd + 1, '');
    else this.splice(Math.max(0, lineStart - 1), lineEnd, '');
  }
}

function countLineBreaks(text: string): number {
  return text.split('\n').length - 1;
}
