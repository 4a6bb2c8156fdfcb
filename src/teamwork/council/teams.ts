// Which team a caller means, and which of its members a letter can reach.

import type { Context } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { normalizeName, OPERATOR } from '../../relay/access/names.ts';
import { selectMailReaders } from '../../relay/mail/send/recipients.ts';
import { configuredTeams, type Team } from './settings.ts';

/** An agent sees its own teams, and the owner all. */
export function teamsVisibleTo({ settings }: Context, agent: string): Team[] {
  return configuredTeams(settings).filter(({ members }) => agent === OPERATOR || members.includes(agent));
}

export function requireOwnTeam(context: Context, agent: string, given: string): Team {
  const matches = ({ name }: Team) => name === normalizeName(given);
  const own = teamsVisibleTo(context, agent);
  const team = own.find(matches);
  if (team) return team;

  const teams = own.map(({ name }) => name);
  const advice =
    teams.length > 0
      ? `Your teams are: ${teams.join(', ')}.`
      : 'You are in no team. The owner lists them under teams in the settings.';
  throw configuredTeams(context.settings).some(matches)
    ? new Refusal('forbidden', `You are not a member of that team. ${advice}`, { teams })
    : new Refusal('invalid_argument', `There is no team of that name. ${advice}`, { teams });
}

/** A member that cannot read mail, or is not an agent yet, stays a participant and gets no letters. */
export async function membersWithMail(db: Db, names: string[]): Promise<string[]> {
  const readers = await selectMailReaders(db).where('name', 'in', names).execute();
  return names.filter((name) => readers.some((agent) => agent.name === name));
}
