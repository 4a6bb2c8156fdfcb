// Questions for a person at a terminal.

import { createInterface } from 'node:readline';
import type { CliProcess } from '../../cli/root-command.ts';

/** Empty if the person presses Ctrl-C or Ctrl-D. A secret is not echoed. */
export function ask(
  { stdin, stderr }: CliProcess,
  question: string,
  { secret = false } = {},
): Promise<string> {
  // With `terminal`, readline turns the terminal's own echo off, and without an output it adds none.
  const lines = createInterface({ input: stdin, terminal: secret, historySize: 0 });
  stderr.write(question);
  return new Promise<string>((resolve) =>
    lines.once('line', resolve).once('close', () => resolve('')),
  ).finally(() => {
    lines.close();
    if (secret) stderr.write('\n');
  });
}
