import { open } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import type { Command } from 'commander';
import { oneLine, pluralize, Terminal } from '../../../cli/terminal.ts';
import { readText } from '../../../platform/config/files.ts';
import { codeOf, UsageError } from '../../../platform/errors.ts';
import type { Decision } from '../../../seal/decision.ts';
import { parseObject } from '../../../seal/encoding.ts';
import { explain, type Verdict, verifyWith } from '../../../seal/export.ts';
import { type Jwks, readJwks } from '../../../seal/format.ts';
import { nativeCrypto } from '../../../seal/native.ts';

export function define(command: Command): void {
  command
    .argument('<file>', 'the output of waxbell export or waxbell council export, or - for standard input')
    .option('--keys <jwks-file>', "the relay's public keys, from a source that you trust")
    .option('--head <jws>', 'a signed head that you kept earlier')
    .addHelpText('after', '\nJSON: {valid, pinned, letters, problems: [{code, seq?}]}')
    .action(async (file: string, options: { keys?: string; head?: string }) => {
      const terminal = Terminal.of(command);
      const keys = options.keys === undefined ? undefined : readKeySet(terminal, options.keys);
      const verdict = await verifyWith(nativeCrypto, readLines(terminal, file), { keys, head: options.head });
      if (verdict.problems[0]?.code === 'utf16')
        throw new UsageError(
          `${file === '-' ? 'The input' : file} is UTF-16 text, so it was not checked. Save it as UTF-8.`,
        );
      terminal.show(verdict, describe(verdict));
      terminal.failIf(!verdict.valid);
      if (!verdict.pinned) {
        terminal.warn(
          "The keys came from the file itself, so this does not show who sealed it. Pass the relay's keys with --keys.",
        );
      }
    });
}

function readKeySet(terminal: Terminal, path: string): Jwks {
  const keys = readJwks(parseObject(readText(terminal.resolvePath(path))?.trim() ?? ''));
  if (!keys)
    throw new UsageError(
      `${path} is missing or is no key set. Use keys/public-keys.json, or what /.well-known/jwks.json serves.`,
    );
  return keys;
}

async function* readLines(terminal: Terminal, path: string): AsyncIterable<string> {
  try {
    yield* path === '-'
      ? createInterface({ input: terminal.process.stdin })
      : (await open(terminal.resolvePath(path))).readLines();
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${codeOf(error)}. Name a file made by: waxbell export NAME`);
  }
}

function describe({ valid, letters, problems, decision }: Verdict): string {
  if (decision) return describeRecount(decision, letters);
  if (valid) return `Valid: ${pluralize(letters, 'letter')}, sealed and in order.`;
  const lines = ['NOT valid:', ...problems.map((problem) => `  ${problem.code}: ${explain(problem)}`)];
  if (letters === 0 && problems[0]?.code === 'bad_head')
    lines.push('No letter was read. An export is JSON Lines, with the keys and the head on its first line.');
  return lines.join('\n');
}

function describeRecount({ decision_id, votes, outcome, dissent }: Decision, letters: number): string {
  const result =
    outcome === undefined
      ? 'no outcome'
      : `this outcome, with ${dissent.length} in dissent: ${oneLine(outcome)}`;
  return `Valid: the decision ${decision_id} and ${pluralize(letters, 'letter')}, sealed.\nA recount of ${pluralize(votes.length, 'vote')} gives ${result}`;
}
