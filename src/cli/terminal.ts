// How a command speaks: its result on standard output, and all else on standard error.

import { once } from 'node:events';
import type { Command } from 'commander';
import { type Home, homeAt } from '../platform/config/home.ts';
import { Refusal, reasonOf, UsageError } from '../platform/errors.ts';

export class Terminal {
  readonly home: Home;
  readonly json: boolean;

  constructor({ home, json = false }: { home?: string; json?: boolean }) {
    this.home = homeAt(home || process.env.WAXBELL_HOME || '.');
    this.json = json;
  }

  static of(command: Command): Terminal {
    return new Terminal(command.optsWithGlobals());
  }

  show(result: object, text: string): void {
    process.stdout.write(`${this.json ? JSON.stringify(result) : replaceControlCharacters(text)}\n`);
  }

  /** For results too long to hold in memory. */
  async stream(pieces: AsyncIterable<string>): Promise<void> {
    for await (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
  }

  /** Advice for a person, which a program that asked for JSON is spared. */
  note(text: string): void {
    if (!this.json) process.stderr.write(`${replaceControlCharacters(text)}\n`);
  }

  warn(text: string): void {
    process.stderr.write(`warning: ${replaceControlCharacters(text)}\n`);
  }

  /** A command on this home, as it can be pasted into another terminal in this folder. */
  commandLine(words: string): string {
    const { root } = this.home;
    const program = process.env.npm_command ? 'npx waxbell' : 'waxbell';
    const home = root === process.cwd() ? '' : ` --home '${root.replaceAll("'", "'\\''")}'`;
    return `${program} ${words}${home}`;
  }

  /** Advice whose lines end in a command. Pasted without its --home, that would act on another relay, or make one. */
  withHomeFlag(text: string): string {
    return text.replace(/(?<=: )waxbell (.+)$/gm, (_, words) => this.commandLine(words));
  }

  /** The command ran, and what it found makes it exit with 1. */
  failIf(found: boolean): void {
    if (found) process.exitCode = 1;
  }

  fail(error: unknown): void {
    const wrongUse = error instanceof UsageError;
    const refusal =
      error instanceof Refusal
        ? error
        : new Refusal(wrongUse ? 'invalid_argument' : 'unavailable', reasonOf(error));
    const details = Object.keys(refusal.details).length > 0 ? ` ${JSON.stringify(refusal.details)}` : '';
    const code = error instanceof Refusal ? ` (${refusal.code})` : '';
    process.stderr.write(`error${code}: ${replaceControlCharacters(refusal.message + details)}\n`);
    if (this.json) process.stdout.write(`${JSON.stringify(refusal)}\n`);
    // To the `start` that forked this process, if one did.
    process.send?.(refusal.toJSON(), () => {});
    if (process.env.WAXBELL_LOG_LEVEL === 'debug') console.error(error);
    process.exitCode = wrongUse ? 2 : 1;
  }
}

/** Others' text must not steer the terminal. */
export function replaceControlCharacters(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\uFFFD');
}

export type TableCell = string | number | undefined;

/** Free text goes in the last column, which is not padded: Thai has no width that can be counted. */
export function formatTable(headings: string[], rows: TableCell[][]): string {
  const lines = [headings, ...rows.map((row) => row.map((cell) => oneLine(String(cell ?? '-'))))];
  const widths = headings.map((_, column) =>
    lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
  );
  return lines
    .map((line) =>
      line
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

export function pluralize(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A line, or a condition that leaves it out. */
export type OptionalLine = string | false | 0 | undefined;

export function joinLines(...parts: OptionalLine[]): string {
  return parts.filter(Boolean).join('\n');
}

/** Others' text is set off by a bar on every further line, so that it cannot pass for the command's own. */
export function labelledText(label: string, text: string | undefined): OptionalLine {
  return text && `${label}: ${text.trimEnd().replaceAll('\n', '\n  | ')}`;
}
