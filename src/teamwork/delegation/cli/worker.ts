// `waxbell worker`: runs one fixed command for each task that it claims. It needs no home.

import { delimiter } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { z } from 'zod';
import { flagParser, parseDurationFlag } from '../../../cli/flag-values.ts';
import { Terminal } from '../../../cli/terminal.ts';
import { DAY, HOUR } from '../../../platform/clock.ts';
import { UsageError } from '../../../platform/errors.ts';
import { type CommandLine, findProgram } from '../../../platform/spawn.ts';
import { isName, NAME_RULE, normalizeName } from '../../../relay/access/names.ts';
import { label } from '../../board/fields.ts';
import { modelName } from '../tools.ts';
import type { WorkerJob } from '../worker/attempt.ts';
import { runWorker, type WorkerRegistration } from '../worker/worker.ts';
import { keyFileOption, runnerOptions } from './runner.ts';

interface Flags {
  acceptFrom: string[];
  label?: string[];
  model?: string;
  timeout: number;
  sandbox: 'bubblewrap' | 'none';
  keyFile?: string;
}

const author = z.string().transform(normalizeName).refine(isName, `must be an agent's name: ${NAME_RULE}`);

export function define(worker: Command): void {
  worker
    .usage('--accept-from <names> [options] -- <command> [args...]')
    .argument('<command...>', 'a program and its arguments. It gets each task as JSON on standard input')
    .requiredOption('--accept-from <names>', 'the agents whose tasks it runs', listOf(author))
    .option('--label <labels>', 'what this worker has, for tasks with required_labels', listOf(label))
    .option('--model <name>', "the command's model, as the relay's prices name it", flagParser(modelName))
    .addOption(
      new Option('--timeout <duration>', 'how long one run may take, or 0 for no limit')
        .argParser(parseTimeout)
        .default(2 * HOUR, '2h'),
    )
    .addOption(
      new Option('--sandbox <kind>', "with none, the command can read the worker's key and any home's")
        .choices(['bubblewrap', 'none'])
        .default('bubblewrap'),
    )
    .addOption(keyFileOption())
    // Otherwise a flag of the command's, such as --model, would be taken for the worker's.
    .passThroughOptions()
    .action(async (command: CommandLine, flags: Flags) => {
      const terminal = Terminal.of(worker);
      const { sandbox, ...runner } = runnerOptions('worker', terminal, flags.keyFile);
      requireProgram(command[0]);
      const ready = (registration: WorkerRegistration) => {
        for (const warning of registration.warnings) terminal.warn(warning);
        const authors = flags.acceptFrom.join(', ');
        terminal.show(registration, `${registration.agent} is waiting for tasks from ${authors}.`);
      };
      const offer = { accept_from: flags.acceptFrom, labels: flags.label, model: flags.model };
      const job: WorkerJob = {
        command,
        cwd: process.cwd(),
        env: process.env,
        timeoutMs: flags.timeout,
        sandbox: flags.sandbox === 'none' ? 'none' : sandbox,
      };
      await runWorker({ ...runner, offer, job, ready }, terminal.abortOnShutdown().signal);
    });
}

/** A flag that may be repeated, or hold several values with commas between. */
function listOf(item: z.ZodType<string>): (text: string, earlier?: string[]) => string[] {
  return (text, earlier = []) => [...new Set([...earlier, ...text.split(',').map(flagParser(item))])];
}

function parseTimeout(text: string): number {
  const ms = parseDurationFlag(text);
  if (ms > 7 * DAY) throw new InvalidArgumentError('It must be at most 7d, or 0 for no limit.');
  return ms;
}

/** Checked at the start, since a mistyped name would otherwise cost every task an attempt. */
function requireProgram(program: string): void {
  const folders = program.includes('/') ? ['.'] : (process.env.PATH ?? '/usr/bin:/bin').split(delimiter);
  if (!findProgram(program, folders))
    throw new UsageError(
      'The first word after -- is not a program that can be run. No shell reads it: give the program and each argument apart.',
    );
}
