// A YAML file that the owner writes by hand. Whatever is wrong with it is reported by file and line.

import {
  type Document,
  type ErrorCode,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import { reasonOf, UsageError } from '../errors.ts';

export type YamlPath = readonly PropertyKey[];

/** In place of the parser's messages that quote a value or assume a knowledge of YAML. */
const SYNTAX_ADVICE: Partial<Record<ErrorCode, string>> = {
  BAD_DQ_ESCAPE: 'put a value that holds a backslash in single quotes',
  MULTILINE_IMPLICIT_KEY: 'a line needs a key, then a colon and a space, then the value',
  MULTIPLE_DOCS: 'a second document starts here. Remove the ---',
  NON_STRING_KEY: 'a key must be plain text',
  TAG_RESOLVE_FAILED: 'put a value that starts with ! in quotes',
};

/** A typo such as { secret:whsec_... } turns a secret into a key, so an error quotes only keys that look like names. */
const NAME_LIKE = /^[\p{L}\p{M}_ .<-]{1,30}\d?$/u;

export class YamlFile {
  readonly name: string;
  readonly document: Document;
  /** Mappings, lists, text and null: numbers and booleans are left for a schema to read. */
  readonly value: unknown;
  readonly #source: string;
  readonly #lines = new LineCounter();

  constructor(name: string, source: string) {
    this.name = name;
    this.#source = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
    this.document = parseDocument(this.#source, {
      schema: 'failsafe',
      customTags: ['null'],
      stringKeys: true,
      prettyErrors: false,
      lineCounter: this.#lines,
    });
    this.#checkSyntax();
    try {
      this.value = this.document.toJS();
    } catch (cause) {
      throw this.#invalidAt(0, reasonOf(cause));
    }
  }

  /** The error for a schema's issues about the value at `base`. An unknown key wins, since it often causes the others. */
  schemaError(issues: readonly z.core.$ZodIssue[], base: YamlPath = []): UsageError {
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
    const path = [...base, ...(issue?.path ?? [])];
    if (issue?.code === 'unrecognized_keys') {
      const [key = ''] = issue.keys;
      const name = nameOf([...path, NAME_LIKE.test(key) ? key : '***']);
      return this.#errorAt(this.#offsetOf([...path, key]), `${name} ${issue.message}`);
    }
    const message = issue?.code === 'invalid_key' ? issue.issues[0]?.message : issue?.message;
    return this.error(path, message ?? 'is wrong');
  }

  error(path: YamlPath, message: string): UsageError {
    return this.#errorAt(this.#offsetOf(path), `${nameOf(path)} ${message}`);
  }

  #checkSyntax(): void {
    const { errors, warnings } = this.document;
    // The parser only warns of a bare value that starts with !, and reads it as empty.
    const error = errors[0] ?? warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (error) throw this.#invalidAt(error.pos[0], SYNTAX_ADVICE[error.code] ?? error.message);
    visit(this.document, {
      Alias: (_, alias) => {
        if (!alias.resolve(this.document))
          throw this.#invalidAt(alias.range?.[0] ?? 0, 'put a value that starts with * in quotes');
      },
    });
  }

  /** After a colon, the parser's messages go on to quote the file, which may hold secrets. */
  #invalidAt(offset: number, reason: string): UsageError {
    return this.#errorAt(offset, `this is not valid YAML: ${reason.replace(/(?<=\w): .*/s, '')}`);
  }

  #errorAt(offset: number, message: string): UsageError {
    const safe = message.replace(/wxb_[\w-]+/g, 'wxb_...');
    const line = Math.max(1, this.#lines.linePos(offset).line);
    // Text copied from a web page often holds no-break spaces, and no editor shows them.
    const hint = this.#source.split('\n')[line - 1]?.includes('\u00A0')
      ? ' (the line holds a no-break space: type it again)'
      : '';
    return new UsageError(`${this.name}:${line}: ${safe}${hint}`);
  }

  /** The source offset of `path`, or of its nearest ancestor that is in the file. */
  #offsetOf(path: YamlPath): number {
    let node: unknown = this.document.contents;
    let offset = (isNode(node) && node.range?.[0]) || 0;
    for (const step of path) {
      if (isAlias(node)) node = node.resolve(this.document);
      let start: unknown;
      if (isSeq(node) && typeof step === 'number') {
        start = node = node.items[step];
      } else if (isMap(node) && typeof step === 'string') {
        const pair = node.items.find(({ key }) => isScalar(key) && key.value === step);
        [start, node] = [pair?.key, pair?.value];
      }
      if (isNode(start) && start.range) offset = start.range[0];
    }
    return offset;
  }
}

/** A key with a colon is a `key:value` that lacks its space, so the value is masked. */
function nameOf(path: YamlPath): string {
  const keys = path.filter((step) => typeof step === 'string').map((key) => key.replace(/:.*/s, ':***'));
  return keys.join('.') || 'the file';
}
