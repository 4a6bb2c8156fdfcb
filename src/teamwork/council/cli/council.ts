// `waxbell council`: the six tools from a shell, as an agent; and for the owner, the records in the home.

import type { Command } from 'commander';
import type { z } from 'zod';
import { actsAsAgent, findConnection } from '../../../cli/connection.ts';
import { withRelay } from '../../../cli/open-home.ts';
import { Terminal } from '../../../cli/terminal.ts';
import { addToolFlags, type CommandArguments, defineToolCommand } from '../../../cli/tool-command.ts';
import { type Connection, callRelay } from '../../../http/rest/client.ts';
import type { Relay } from '../../../platform/context.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import type { ToolDeclaration } from '../../../platform/tools/tool.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import * as tools from '../tools.ts';
import { describeDecision, describeDecisionList } from './council-text.ts';

type LooselyTypedTool = ToolDeclaration<z.ZodObject, typeof tools.getDecision.output>;

/** Loaded lazily, so that an agent's commands load none of the relay's code. */
const loadViews = () => import('../views.ts');

export function define(council: Command): void {
  council.commandsGroup("An agent's commands, after waxbell login:");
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
  defineReadCommand(
    council.command('show [decision_id]'),
    tools.getDecision,
    describeDecision,
    async (relay, args) =>
      (await loadViews()).handleGetDecision(relay, OPERATOR, args.decision_id, args.proof),
  );
  defineReadCommand(council.command('list'), tools.listDecisions, describeDecisionList, async (relay, args) =>
    (await loadViews()).handleListDecisions(relay, OPERATOR, args),
  );

  council.commandsGroup("The owner's, on the home:");
  council
    .command('export <decision_id>')
    .description("Write a closed decision's signed record and its letters to standard output")
    .action((id: string, _, command: Command) =>
      withRelay(command, async (relay, terminal) =>
        terminal.stream((await loadViews()).exportDecision(relay, id)),
      ),
    );
}

/** A proposal needs two options, so a single argument is read as a comma-separated list. */
function propose(connection: Connection, { options, ...args }: CommandArguments) {
  const listed = Array.isArray(options) && options.length === 1 ? String(options[0]).split(',') : options;
  return callRelay(connection, tools.proposeDecision as LooselyTypedTool, { ...args, options: listed });
}

async function discuss(connection: Connection, { message, ...args }: CommandArguments, terminal: Terminal) {
  return callRelay(connection, tools.discussDecision as LooselyTypedTool, {
    ...args,
    message: message ?? (await terminal.readStdin('--message')),
  });
}

/** With an agent's credentials it calls the tool. Without them it reads the home as the owner. */
function defineReadCommand<Input extends z.ZodObject, Output extends z.ZodObject>(
  command: Command,
  tool: ToolDeclaration<Input, Output>,
  describe: (result: z.output<Output>) => string,
  asOwner: (relay: Relay, args: z.output<Input>) => Promise<z.output<Output>>,
): Command {
  const given = addToolFlags(command, tool.input);
  return command.description(tool.title).action(async () => {
    const terminal = Terminal.of(command);
    const show = (result: z.output<Output>) => terminal.show(result, describe(result));
    if (actsAsAgent(terminal))
      return show(await callRelay(findConnection(terminal.process), tool, given() as z.input<Input>));
    await withRelay(command, async (relay) =>
      show(await asOwner(relay, createArgumentParser(tool.input)(given()))),
    );
  });
}
