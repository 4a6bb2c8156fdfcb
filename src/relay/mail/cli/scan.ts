import { createReadStream } from 'node:fs';
import type { Command } from 'commander';
import { readSettings } from '../../../cli/open-home.ts';
import { formatTable, Terminal } from '../../../cli/terminal.ts';
import { codeOf, UsageError } from '../../../platform/errors.ts';
import { locateFindings } from '../../../scan/finding.ts';
import { secretValuesSetting } from '../../access/settings.ts';
import { createHomeScanner } from '../leaks/scanner-config.ts';

const MAX_MIB = 4;

export function define(command: Command): void {
  command
    .argument('[file]', 'UTF-8 text; left out, or -, is standard input')
    .addHelpText('after', '\nJSON: {findings: [{kind, line, column, rule}]}. A finding exits 1.')
    .action(async (file: string = '-') => {
      const terminal = Terminal.of(command);
      const { home } = terminal;
      const settings = await readSettings(command);
      // Throws if a secret value is not set: it could not be searched for, and the text would seem clean.
      settings.get(secretValuesSetting);
      const scanner = createHomeScanner({ home, settings });

      const text = await readInput(terminal, file);
      const found = await scanner.scan(text);
      const findings = locateFindings(text, found).map((place, index) => ({
        ...place,
        rule: found[index]?.rule,
      }));
      const rows = findings.map(({ line, column, kind, rule }) => [line, column, kind, rule]);
      terminal.show(
        { findings },
        rows.length > 0 ? formatTable(['LINE', 'COLUMN', 'KIND', 'RULE'], rows) : 'Nothing found.',
      );
      terminal.failIf(rows.length > 0);
    });
}

async function readInput(terminal: Terminal, file: string): Promise<string> {
  const name = file === '-' ? 'The input' : file;
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let [text, size] = ['', 0];
  try {
    for await (const chunk of file === '-'
      ? terminal.process.stdin
      : createReadStream(terminal.resolvePath(file))) {
      size += chunk.length;
      if (size > MAX_MIB * 1024 * 1024) break;
      text += decoder.decode(chunk, { stream: true });
    }
    if (size <= MAX_MIB * 1024 * 1024) return text + decoder.decode();
  } catch (error) {
    if (error instanceof TypeError) throw new UsageError(`${name} is not UTF-8 text. Save it as UTF-8.`);
    throw new UsageError(`Cannot read ${file}: ${codeOf(error)}. Name a file, or pipe the text in.`);
  }
  throw new UsageError(`${name} is larger than ${MAX_MIB} MiB. Scan it in parts.`);
}
