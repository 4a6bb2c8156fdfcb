// A command that calls one of the relay's tools as an agent. Its flags come from the tool's declaration.

import type { Command } from 'commander';
import type { z } from 'zod';
import { type Connection, callRelay } from '../http/rest/client.ts';
import { UsageError } from '../platform/errors.ts';
import { parseIfJson } from '../platform/tools/coerce.ts';
import { type ToolDeclaration, type ToolOutput, toJsonSchema } from '../platform/tools/tool.ts';
import { findConnection } from './connection.ts';
import { Terminal } from './terminal.ts';

export type CommandArguments = Record<string, unknown>;

/** These lists are split at commas. In any other list a comma is plain text, and the flag is repeated for each item. */
const LISTS_OF_NAMES = ['cc', 'ids', 'depends_on', 'required_labels'];

export function defineToolCommand<Output extends ToolOutput>(
  command: Command,
  tool: ToolDeclaration<z.ZodObject, Output>,
  describe: (result: z.output<Output>) => string,
  run = (connection: Connection, args: CommandArguments, _terminal: Terminal) =>
    callRelay(connection, tool, args),
): Command {
  const given = addToolFlags(command, tool.input);
  return command.description(tool.title).action(async () => {
    const args = given();
    const terminal = Terminal.of(command);
    const result = await run(findConnection(terminal.process), args, terminal);
    terminal.show(result, describe(result));
  });
}

/** Adds a flag for each argument, and returns the function that reads them and the positional arguments. */
export function addToolFlags(command: Command, input: z.ZodObject): () => CommandArguments {
  const properties = Object.entries(toJsonSchema(input).properties ?? {});
  const flags = properties.map(([name, { type, description = '', enum: words }]) => {
    const option = command.createOption(
      `--${name.replaceAll('_', '-')}${type === 'boolean' ? '' : ' <value>'}`,
      description || words?.join(', '),
    );
    const itemsIn = (text: string) =>
      LISTS_OF_NAMES.includes(name) ? text.split(',') : [parseIfJson(text, '[')].flat();
    if (type === 'array') option.argParser((text, earlier: unknown[] = []) => [...earlier, ...itemsIn(text)]);
    command.addOption(option);
    return [name, option.attributeName()] as const;
  });

  return () => {
    const positional = command.registeredArguments.map((each, index) => [
      each.name(),
      command.processedArgs[index],
    ]);
    const flagged = flags.map(([name, attribute]) => [name, command.getOptionValue(attribute)]);
    const given = [...positional, ...flagged].filter(
      ([, value]) => value !== undefined && !(Array.isArray(value) && value.length === 0),
    );
    const twice = given.find(([name], index) => given.findIndex(([other]) => other === name) !== index);
    if (twice)
      throw new UsageError(
        `${twice[0]} is given twice, by its place and by a flag. Use places or flags throughout.`,
      );
    return Object.fromEntries(given);
  };
}
