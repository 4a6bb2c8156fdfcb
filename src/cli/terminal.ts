// A command's input and output. Its result goes to standard output, and all else to standard error.

import { once } from 'node:events';
import { isAbsolute, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { inspect } from 'node:util';
import type { Command } from 'commander';
import { adaptCommands, detectInstall, formatCommand, type Install } from '../platform/commands.ts';
import { type Home, homeAt } from '../platform/config/home.ts';
import { Refusal, reasonOf, UsageError } from '../platform/errors.ts';
import { type CliProcess, RootCommand } from './root-command.ts';

export class Terminal {
  /** Commands use this one and never the global, so that they can be called from a test. */
  readonly process: CliProcess;
  readonly home: Home;
  readonly json: boolean;

  constructor(process: CliProcess, { home, json = false }: { home?: string; json?: boolean }) {
    const { WAXBELL_HOME, WAXBELL_ENV_FILE } = process.env;
    this.process = process;
    this.home = homeAt(this.resolvePath(home || WAXBELL_HOME || '.'), WAXBELL_ENV_FILE || undefined);
    this.json = json;
  }

  static of(command: Command): Terminal {
    return new Terminal(RootCommand.of(command).process, command.optsWithGlobals());
  }

  /** Makes a path from the command line absolute. */
  resolvePath(path: string): string {
    // An absolute path must work from a working folder that has been deleted, where cwd() throws.
    return isAbsolute(path) ? resolve(path) : resolve(this.process.cwd(), path);
  }

  /** The text that was piped in, in place of `flag`. */
  async readStdin(flag: string): Promise<string> {
    const { stdin } = this.process;
    if (stdin.isTTY) throw new UsageError(`Give the text with ${flag}, or pipe it in.`);
    const bytes = await buffer(stdin);
    try {
      return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      throw new UsageError('Standard input is not UTF-8 text. Convert it, and send it again.');
    }
  }

  /** Aborts on a signal to end, or when the `start` that forked this process has exited. */
  abortOnShutdown(): AbortController {
    const { process } = this;
    const stopping = new AbortController();
    for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect'])
      process.on(event, () => stopping.abort());
    // `start` may have exited while this process was still loading.
    if (process.send && !process.connected) stopping.abort();
    // The channel to `start` must not itself keep this process alive.
    process.channel?.unref();
    return stopping;
  }

  show(result: object, text: string): void {
    this.process.stdout.write(`${this.json ? JSON.stringify(result) : replaceControlCharacters(text)}\n`);
  }

  /** For results too long to hold in memory. */
  async stream(pieces: AsyncIterable<string>): Promise<void> {
    const { stdout } = this.process;
    for await (const piece of pieces) if (!stdout.write(piece)) await once(stdout, 'drain');
  }

  /** Advice for a person. It is left out under --json. */
  note(text: string): void {
    if (!this.json) this.process.stderr.write(`${replaceControlCharacters(this.withHomeFlag(text))}\n`);
  }

  warn(text: string): void {
    this.process.stderr.write(`warning: ${replaceControlCharacters(this.withHomeFlag(text))}\n`);
  }

  /** A command on this home, as it can be pasted into another terminal in this folder. */
  commandLine(words: string): string {
    return formatCommand(this.#install, words);
  }

  /** Adds `npx` and --home to the commands in one of the relay's own messages. Notes, warnings and errors get them anyway. */
  withHomeFlag(text: string): string {
    return adaptCommands(this.#install, text);
  }

  get #install(): Install {
    const { env } = this.process;
    try {
      return detectInstall(this.home, env, this.process.cwd());
    } catch {
      // The working folder has been deleted.
      return detectInstall(this.home, env);
    }
  }

  /** For a command that ran to its end and found a problem: it exits with 1. */
  failIf(found: boolean): void {
    if (found) this.process.exitCode = 1;
  }

  fail(error: unknown): void {
    const wrongUse = error instanceof UsageError;
    const refusal =
      error instanceof Refusal
        ? error
        : new Refusal(wrongUse ? 'invalid_argument' : 'unavailable', reasonOf(error));
    const details = Object.keys(refusal.details).length > 0 ? ` ${JSON.stringify(refusal.details)}` : '';
    const code = error instanceof Refusal ? ` (${refusal.code})` : '';
    const message = this.withHomeFlag(refusal.message) + details;
    this.process.stderr.write(`error${code}: ${replaceControlCharacters(message)}\n`);
    if (this.json) this.process.stdout.write(`${JSON.stringify(refusal)}\n`);
    // To the `start` that forked this process, if one did.
    this.process.send?.(refusal.toJSON(), () => {});
    if (this.process.env.WAXBELL_LOG_LEVEL === 'debug') this.process.stderr.write(`${inspect(error)}\n`);
    this.process.exitCode = wrongUse ? 2 : 1;
  }
}

/** Untrusted text must not carry escape sequences or bidirectional overrides to the terminal. */
export function replaceControlCharacters(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, '\uFFFD');
}

export type TableCell = string | number | undefined;

/** Free text goes in the last column, which is not padded: the display width of Thai text is not its length. */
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

/** Untrusted text gets a bar on every further line, so that it cannot be mistaken for the command's own output. */
export function labelledText(label: string, text: string | undefined): OptionalLine {
  return text && `${label}: ${text.trimEnd().replaceAll('\n', '\n  | ')}`;
}
