// Which team a caller means, and which of its members a letter can reach.

import type { Context } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { normalizeName, OPERATOR } from '../../relay/access/names.ts';
import { selectMailReaders } from '../../relay/mail/send/address.ts';
import { configuredTeams, type Team } from './settings.ts';

/** The owner sees them all. */
export function teamsVisibleTo({ settings }: Context, agent: string): Team[] {
  return configuredTeams(settings).filter(({ members }) => agent === OPERATOR || members.includes(agent));
}

export function requireOwnTeam(context: Context, agent: string, written: string): Team {
  const isMeant = ({ name }: Team) => name === normalizeName(written);
  const own = teamsVisibleTo(context, agent);
  const team = own.find(isMeant);
  if (team) return team;

  const teams = own.map(({ name }) => name);
  const advice =
    teams.length > 0
      ? `Your teams are: ${teams.join(', ')}.`
      : 'You are in no team. The owner lists them under teams in the settings.';
  throw configuredTeams(context.settings).some(isMeant)
    ? new Refusal('forbidden', `You are not a member of that team. ${advice}`, { teams })
    : new Refusal('invalid_argument', `There is no team of that name. ${advice}`, { teams });
}

/** One that cannot read mail, or is not added yet, keeps its place in a decision and gets no letter. */
export async function membersWithMail(db: Db, names: string[]): Promise<string[]> {
  const readers = await selectMailReaders(db).where('name', 'in', names).execute();
  return names.filter((name) => readers.some((agent) => agent.name === name));
}
