// The `teams` setting: who decides together, with what weight, and how many must take part.

import { z } from 'zod';
import { boolean, listOf, mapping, text, wholeNumber } from '../../platform/config/schema.ts';
import { type Settings, sectionSetting } from '../../platform/config/settings.ts';
import {
  agentMapSchema,
  isName,
  NAME_RULE,
  nameMapSchema,
  normalizeName,
  OPERATOR,
  RELAY,
} from '../../relay/access/names.ts';
import { MAX_RECIPIENTS } from '../../relay/mail/tools.ts';
import { MAX_DEADLINE_MINUTES } from './tools.ts';

export interface Team {
  name: string;
  members: string[];
  /** Has an entry for every member. */
  weights: Record<string, number>;
  quorum: number;
  min_minutes: number;
  open_votes?: true;
}

const member = text
  .overwrite(normalizeName)
  .refine(isName, `is not an agent's name: ${NAME_RULE}. Write a list as [grok, muse]`)
  .refine((name) => name !== OPERATOR && name !== RELAY, 'has no key, and so cannot vote');

const entry = mapping({
  members: listOf(member).describe(
    `From 2 to ${MAX_RECIPIENTS} agents, each with the toolsets \`mail\` and \`council\`.`,
  ),
  weights: agentMapSchema(wholeNumber(1, 1_000_000))
    .optional()
    .describe('Whole numbers by member, for the model `weighted`. Left out: 1 each.'),
  quorum: wholeNumber(1)
    .optional()
    .describe('How many members must vote or abstain, under every model. Left out: more than half.'),
  min_minutes: wholeNumber(0, MAX_DEADLINE_MINUTES)
    .default(60)
    .describe('The shortest deadline that a proposer may set.'),
  open_votes: boolean
    .default(false)
    .describe("Let a member see the others' votes before it has cast its own."),
}).check(({ value: { members, weights, quorum = 1 }, issues }) => {
  const addIssue = (path: (string | number)[], message: string) =>
    issues.push({ code: 'custom', input: path, path, message });
  if (issues.length > 0) return;

  // A turn of discussion is one letter to all the others.
  if (members.length < 2 || members.length > MAX_RECIPIENTS)
    return void addIssue(['members'], `must list from 2 to ${MAX_RECIPIENTS} agents`);
  const repeat = members.findIndex((name, index) => members.indexOf(name) < index);
  if (repeat !== -1) addIssue(['members', repeat], 'names the same agent as an earlier item');
  for (const name of weights?.keys() ?? [])
    if (!members.includes(name))
      addIssue(['weights', name], `is not one of the members: ${members.join(', ')}`);
  if (quorum > members.length)
    addIssue(['quorum'], `must be at most ${members.length}, the number of members`);
});

const entries = z.record(z.string(), entry, { error: "must be a mapping with teams' names as its keys" });

export const teamSettings = sectionSetting('teams', z.optional(nameMapSchema('team', entries)));

export function configuredTeams(settings: Settings): Team[] {
  return Array.from(
    settings.get(teamSettings) ?? [],
    ([name, { members, weights, quorum, min_minutes, open_votes }]) => ({
      name,
      members,
      weights: Object.fromEntries(members.map((each) => [each, weights?.get(each) ?? 1])),
      quorum: quorum ?? Math.floor(members.length / 2) + 1,
      min_minutes,
      open_votes: open_votes || undefined,
    }),
  );
}

export const settings = [teamSettings];
