// The flags for the fields of a bell or an alert channel.

import { type Command, Option } from 'commander';
import type { Terminal } from '../../../cli/terminal.ts';
import { UsageError } from '../../../platform/errors.ts';
import type { FieldSchemas, TypedFields } from '../fields.ts';

type Kinds = Map<string, FieldSchemas>;

const HELP =
  "\nThe URL, token and secret go to .env. Give one of them as - to read it from standard input. '' clears a field.";

export function addFieldFlags(command: Command, kinds: Kinds): Command {
  for (const option of fieldOptions(kinds).values()) command.addOption(option);
  return command.addHelpText('after', HELP);
}

export async function readFieldFlags(
  command: Command,
  terminal: Terminal,
  kinds: Kinds,
): Promise<TypedFields> {
  const given = Array.from(fieldOptions(kinds), ([name, option]) => ({
    name,
    value: command.getOptionValue(option.attributeName()) as string | undefined,
  }));
  const [piped, another] = given.filter(({ value }) => value === '-');
  if (another) throw new UsageError('Only one value can come from standard input.');
  if (piped) piped.value = (await terminal.readStdin(`--${piped.name}`)).trim();
  if (piped?.value === '')
    throw new UsageError(`Standard input is empty, and --${piped.name} is to be read from it.`);
  return Object.fromEntries(given.map(({ name, value }) => [name, value === '' ? null : value]));
}

function fieldOptions(kinds: Kinds): Map<string, Option> {
  const options = new Map<string, Option>();
  for (const [name, { description }] of [...kinds.values()].flatMap((schemas) => Object.entries(schemas))) {
    if (description && !options.has(name))
      options.set(
        name,
        new Option(`--${name.replaceAll('_', '-')} <value>`, description.replaceAll('`', '')),
      );
  }
  return options;
}
