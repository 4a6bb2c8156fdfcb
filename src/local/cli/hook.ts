// `waxbell hook APP`: for an app that cannot be woken, but runs a command when its turn ends. If a ring is due, the
// answer makes the app go on with the sentence as its next prompt.

import { Argument, type Command } from 'commander';
import { z } from 'zod';
import { findConnection } from '../../cli/connection.ts';
import { Terminal } from '../../cli/terminal.ts';
import { callRelay } from '../../http/rest/client.ts';
import { SECOND } from '../../platform/clock.ts';
import { reasonOf } from '../../platform/errors.ts';
import { parseIfJson } from '../../platform/tools/coerce.ts';
import { RING_SENTENCE } from '../../relay/doorbell/ringing/sentence.ts';
import { pollWatch } from '../../relay/doorbell/watch/protocol.ts';

/** The user waits for the hook. */
const TIMEOUT_MS = 3 * SECOND;

const ANSWERS = {
  'claude-code': { decision: 'block', reason: RING_SENTENCE },
  'gemini-cli': { decision: 'deny', reason: RING_SENTENCE },
  cursor: { followup_message: RING_SENTENCE },
};

/** Cursor runs a user's hooks outside the project, and also after a turn that the user has stopped. */
const hookInput = z
  .object({ workspace_roots: z.array(z.string()).optional(), status: z.string().optional() })
  .catch({});

export function define(hook: Command): void {
  hook
    .addArgument(new Argument('<app>').choices(Object.keys(ANSWERS)))
    .action(async (app: keyof typeof ANSWERS) => {
      const terminal = Terminal.of(hook);
      let answer = {};
      try {
        if (await takeRing(terminal, app)) answer = ANSWERS[app];
      } catch (error) {
        // Not an exit code: these apps take 2 as an order to go on, with the error as their prompt.
        terminal.warn(reasonOf(error));
      }
      terminal.show(answer, JSON.stringify(answer));
    });
}

async function takeRing(terminal: Terminal, app: string): Promise<boolean> {
  const { env, stdin } = terminal.process;
  const input = stdin.isTTY ? '' : await terminal.readStdin('a pipe');
  const { workspace_roots, status = 'completed' } = hookInput.parse(parseIfJson(input.trim(), '{'));
  if (status !== 'completed') return false;

  const folder = terminal.resolvePath(workspace_roots?.[0] ?? env.CLAUDE_PROJECT_DIR ?? '.');
  const connection = findConnection({ env, cwd: () => folder }, app);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const { ring } = await callRelay(connection, pollWatch, {}, signal);
  if (!ring) return false;
  // Unreported, the ring only comes once more.
  await callRelay(connection, pollWatch, { report: { ring, outcome: 'accepted' } }, signal).catch(() => {});
  return true;
}
