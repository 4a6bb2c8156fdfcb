import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { readSettings } from '../../../cli/open-home.ts';
import { formatTable, Terminal } from '../../../cli/terminal.ts';
import { codeOf, UsageError } from '../../../platform/errors.ts';
import { gateSettings, secretValuesSetting } from '../../access/settings.ts';
import { MAX_FILE_BYTES, MIB } from '../files/limits.ts';
import { refuseUnreadable } from '../files/screen/refuse-unreadable.ts';
import type { FileFinding } from '../files/screen/scan-extraction.ts';
import { scanFile } from '../files/screen/scan-file.ts';
import { createHomeScanner } from '../leaks/scanner-config.ts';

export function define(command: Command): void {
  command
    .argument('[file]', 'text, a document, an image or an archive; left out, or -, is standard input')
    .addHelpText(
      'after',
      '\nJSON: {type, scanned, findings: [{kind, line, column, rule, place?}]}. A finding, or a file that cannot be read, exits 1.',
    )
    .action(async (file: string = '-') => {
      const terminal = Terminal.of(command);
      const { home } = terminal;
      const settings = await readSettings(command);
      // Throws if a secret value is not set: it could not be searched for, and the text would seem clean.
      settings.get(secretValuesSetting);
      const scanner = createHomeScanner({ home, settings });

      const scan = await scanFile(scanner, { name: basename(file), bytes: await readInput(terminal, file) });
      const { type, findings, unreadable } = scan;
      if (findings.length === 0) refuseUnreadable(scan, settings.get(gateSettings).allow_unscanned);
      const scanned = unreadable.length === 0;
      const clean = scanned
        ? 'Nothing found.'
        : 'Some of it cannot be read, and gate.allow_unscanned lets that pass. Nothing found in the rest.';
      terminal.show({ type, scanned, findings }, findings.length > 0 ? formatFindings(findings) : clean);
      terminal.failIf(findings.length > 0);
    });
}

function formatFindings(findings: FileFinding[]): string {
  const columns = findings.some(({ place }) => place) ? 5 : 4;
  return formatTable(
    ['LINE', 'COLUMN', 'KIND', 'RULE', 'PLACE'].slice(0, columns),
    findings.map(({ line, column, kind, rule, place }) =>
      [line, column, kind, rule, place].slice(0, columns),
    ),
  );
}

async function readInput(terminal: Terminal, file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const input = file === '-' ? terminal.process.stdin : createReadStream(terminal.resolvePath(file));
    for await (const chunk of input) {
      size += chunk.length;
      if (size > MAX_FILE_BYTES) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UsageError(`Cannot read ${file}: ${codeOf(error)}. Name a file, or pipe the text in.`);
  }
  if (size <= MAX_FILE_BYTES) return Buffer.concat(chunks);
  const name = file === '-' ? 'The input' : file;
  throw new UsageError(`${name} is larger than ${MAX_FILE_BYTES / MIB} MiB. Scan it in parts.`);
}
