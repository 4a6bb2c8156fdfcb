// `waxbell council`: the six tools from a shell, as an agent; and for the owner, the records in the home.

import type { Command } from 'commander';
import type { z } from 'zod';
import type { Terminal } from '../../../cli/terminal.ts';
import {
  addToolFlags,
  type CommandArguments,
  defineToolCommand,
  readStandardInput,
} from '../../../cli/tool-command.ts';
import { type Connection, callRelay } from '../../../http/rest/client.ts';
import type { Relay } from '../../../platform/context.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import type { ToolDeclaration } from '../../../platform/tools/tool.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import * as tools from '../tools.ts';
import { describeDecision, describeDecisionList } from './council-text.ts';

type Work = typeof import('../work.ts');
type Unchecked = ToolDeclaration<z.ZodObject, typeof tools.getDecision.output>;

export function define(council: Command): void {
  council.commandsGroup("An agent's commands, by WAXBELL_URL and WAXBELL_KEY:");
  defineToolCommand(
    council.command('propose [team] [question] [options...]'),
    tools.proposeDecision,
    describeDecision,
    propose,
  );
  defineToolCommand(
    council.command('discuss [decision_id] [message]'),
    tools.discussDecision,
    describeDecision,
    discuss,
  ).description('Discuss a decision. Without a message, it is read from standard input');
  defineToolCommand(council.command('vote [decision_id] [option]'), tools.castVote, describeDecision);
  defineToolCommand(council.command('resolve [decision_id]'), tools.resolveDecision, describeDecision);

  council.commandsGroup("An agent's; or with neither variable the owner's, on the home:");
  readingCommand(
    council.command('show [decision_id]'),
    tools.getDecision,
    describeDecision,
    (work, relay, args) => work.handleGetDecision(relay, OPERATOR, args.decision_id, args.proof),
  );
  readingCommand(council.command('list'), tools.listDecisions, describeDecisionList, (work, relay, args) =>
    work.handleListDecisions(relay, OPERATOR, args),
  );

  council.commandsGroup("The owner's, on the home:");
  council
    .command('export <decision_id>')
    .description("Write a closed decision's signed record and its letters to standard output")
    .action((id: string, _, command: Command) =>
      inHome(command, (work, relay, terminal) => terminal.stream(work.exportDecision(relay, id))),
    );
}

/** One option alone is no choice, so that can only be a list with commas. */
function propose(relay: Connection, { options, ...args }: CommandArguments) {
  const listed = Array.isArray(options) && options.length === 1 ? String(options[0]).split(',') : options;
  return callRelay(relay, tools.proposeDecision as Unchecked, { ...args, options: listed });
}

async function discuss(relay: Connection, { message, ...args }: CommandArguments) {
  return callRelay(relay, tools.discussDecision as Unchecked, {
    ...args,
    message: message ?? (await readStandardInput('message')),
  });
}

function readingCommand<Input extends z.ZodObject, Output extends z.ZodObject>(
  command: Command,
  tool: ToolDeclaration<Input, Output>,
  describe: (result: z.output<Output>) => string,
  asOwner: (work: Work, relay: Relay, args: z.output<Input>) => Promise<z.output<Output>>,
): Command {
  if (process.env.WAXBELL_URL || process.env.WAXBELL_KEY) return defineToolCommand(command, tool, describe);
  const given = addToolFlags(command, tool.input);
  return command.description(tool.title).action(() =>
    inHome(command, async (work, relay, terminal) => {
      const result = await asOwner(work, relay, createArgumentParser(tool.input)(given()));
      terminal.show(result, describe(result));
    }),
  );
}

/** An agent's commands load nothing of the relay. */
async function inHome(
  command: Command,
  use: (work: Work, relay: Relay, terminal: Terminal) => Promise<void>,
): Promise<void> {
  const [{ withRelay }, work] = await Promise.all([import('../../../cli/session.ts'), import('../work.ts')]);
  await withRelay(command, (relay, terminal) => use(work, relay, terminal));
}
