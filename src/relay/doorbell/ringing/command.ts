// The `command` bell: a program of the owner's, with the sentence on its standard input.

import { z } from 'zod';
import { withAbort } from '../../../platform/abort.ts';
import { SECOND } from '../../../platform/clock.ts';
import { commandLine, text, wholeNumber } from '../../../platform/config/schema.ts';
import type { Context } from '../../../platform/context.ts';
import { codeOf } from '../../../platform/errors.ts';
import type { DeliveryOutcome } from '../../../platform/retry.ts';
import { SandboxError, sandboxAdvice } from '../../../platform/sandbox/error.ts';
import { sharedSandbox } from '../../../platform/sandbox/policy.ts';
import { sandboxSetting, startSandboxed } from '../../../platform/sandbox/sandbox.ts';
import { type CommandStatus, runProcess, type SpawnOptions } from '../../../platform/spawn.ts';

export const commandFields = {
  command: commandLine.describe('A program and its arguments. No shell reads it.'),
  env: z
    .record(z.string(), text, 'must be a mapping from names to text')
    .default({})
    .describe('Variables to add to its environment.'),
  timeout_seconds: wholeNumber(1, 86_400)
    .default(600)
    .describe('Then the command and all that it started are ended, and the ring has failed.'),
  sandbox: sandboxSetting.describe(
    '`none` lets the command read everything that the relay can, `keys/` included.',
  ),
};

export const SANDBOX_ADVICE = sandboxAdvice('`sandbox: none` for the bell');

type CommandBell = z.output<z.ZodObject<typeof commandFields>> & { text: string };

export function runBellCommand(
  { home, settings }: Context,
  bell: CommandBell,
  stopping: AbortSignal,
): Promise<DeliveryOutcome> {
  const { command, text, timeout_seconds } = bell;
  const env = { ...settings.environmentForCommands, ...bell.env };
  return withAbort(
    { signals: [stopping], timeoutMs: timeout_seconds * SECOND },
    async (signal): Promise<DeliveryOutcome> => {
      try {
        const program = { command, cwd: home.root, env, input: `${text}\n`, signal };
        const end = await (bell.sandbox === 'none'
          ? runProcess(program)
          : runSandboxed({ home, settings }, program));
        if (signal.aborted) return { result: 'failed', reason: 'the command did not finish in time' };
        if (end === 0) return { result: 'accepted' };
        return {
          result: 'failed',
          reason: `the command ended with ${typeof end === 'number' ? 'exit code ' : ''}${end}`,
        };
      } catch (error) {
        if (error instanceof SandboxError)
          return {
            result: 'failed',
            reason: `the command was not run, since it has no sandbox: ${error.message}. ${SANDBOX_ADVICE}`,
          };
        const code = codeOf(error);
        const isPermanent = code === 'ENOENT' || code === 'EACCES';
        return {
          result: isPermanent ? 'permanent' : 'failed',
          reason: `the command could not be started: ${code}`,
        };
      }
    },
  );
}

async function runSandboxed(
  { home, settings }: Pick<Context, 'home' | 'settings'>,
  program: SpawnOptions,
): Promise<CommandStatus> {
  const sandbox = sharedSandbox({ home }, home.root, settings.environmentForCommands);
  const { ended } = await startSandboxed(sandbox, program);
  return (await ended).status;
}
