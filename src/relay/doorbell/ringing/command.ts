// The `command` bell: runs a program that the owner configured, with the bell's `text` on its standard input.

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
import { runProcess } from '../../../platform/spawn.ts';
import { profilesOfAgent } from './own-profiles.ts';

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

type CommandBell = z.output<z.ZodObject<typeof commandFields>> & { agent: string; text: string };

export function runBellCommand(context: Context, bell: CommandBell, stopping: AbortSignal) {
  const limits = { signals: [stopping], timeoutMs: bell.timeout_seconds * SECOND };
  return withAbort(limits, async (signal): Promise<DeliveryOutcome> => {
    const status = await run(context, bell, signal);
    if (signal.aborted) return { result: 'failed', reason: 'the command did not finish in time' };
    if (status === 0) return { result: 'accepted' };
    const ending = typeof status === 'number' ? `exit code ${status}` : status;
    return { result: 'failed', reason: `the command ended with ${ending}` };
  }).catch(startFailure);
}

async function run({ home, settings }: Context, bell: CommandBell, signal: AbortSignal) {
  const own = profilesOfAgent({ home, settings }, bell.agent);
  const env = {
    ...settings.environmentForCommands,
    ...(own[0] && { WAXBELL_PROFILE: own[0].name }),
    ...bell.env,
  };
  const program = { command: bell.command, cwd: home.root, env, input: `${bell.text}\n`, signal };
  if (bell.sandbox === 'none') return runProcess(program);
  const sandbox = sharedSandbox({ home }, home.root, settings.environmentForCommands);
  const { ended } = await startSandboxed({ ...sandbox, revealed: own.map(({ folder }) => folder) }, program);
  return (await ended).status;
}

function startFailure(error: unknown): DeliveryOutcome {
  if (error instanceof SandboxError) {
    const reason = `the command was not run, since it has no sandbox: ${error.message}. ${SANDBOX_ADVICE}`;
    return { result: 'failed', reason };
  }
  const code = codeOf(error);
  const result = code === 'ENOENT' || code === 'EACCES' ? 'permanent' : 'failed';
  return { result, reason: `the command could not be started: ${code}` };
}
