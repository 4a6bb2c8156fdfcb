// The flags --talks-to and --expires, which `agent add`, `agent set` and `guest invite` share.

import { type Command, InvalidArgumentError } from 'commander';
import { parseExpiryFlag } from '../../../cli/flag-values.ts';
import type { Terminal } from '../../../cli/terminal.ts';
import type { Relay } from '../../../platform/context.ts';
import { findIneffectiveRights } from '../ineffective-rights.ts';
import { type AgentProfile, DEFAULT_GUEST_DAYS } from '../profile.ts';

export interface ListOptions {
  talksTo?: string[] | false;
  expires?: string;
}

export function addListOptions(command: Command): Command {
  return command
    .option(
      '--talks-to <list>',
      'the only names that it exchanges letters with, joined by commas',
      parseNames,
    )
    .option(
      '--expires <when>',
      `a duration such as 30d, a time, or never; a new guest gets ${DEFAULT_GUEST_DAYS}d`,
      parseExpiryFlag,
    );
}

export function parseListOptions({ talksTo, expires }: ListOptions): AgentProfile {
  return { talks_to: talksTo === false ? null : talksTo, expires: expires === 'never' ? null : expires };
}

export async function warnOfIneffectiveRights(relay: Relay, terminal: Terminal, name: string): Promise<void> {
  for (const { en } of await findIneffectiveRights(relay, name)) terminal.warn(en);
}

function parseNames(list: string): string[] {
  const names = list.split(/[\s,]+/).filter(Boolean);
  if (names.length === 0) throw new InvalidArgumentError('It must have at least one name.');
  return names;
}
