// Members who could not vote. Each still counts as a participant, so decisions would wait for it.

import type { Context } from '../../platform/context.ts';
import {
  type DoctorCheck,
  type DoctorCodes,
  type DoctorProblem,
  problemFactory,
} from '../../platform/doctor-check.ts';
import { agentRights } from '../../relay/access/rights.ts';
import { configuredTeams } from './settings.ts';

export const codes = {
  member_cannot_vote: [
    'teams',
    'warning',
    'a member of a team is no agent yet, is disabled, or lacks the toolset `council`',
  ],
} satisfies DoctorCodes;

const doctorProblem = problemFactory(codes);

export const checks: DoctorCheck[] = [{ name: 'teams', withStore: findMembersWhoCannotVote }];

export async function memberWarnings(context: Context): Promise<string[]> {
  const warnings = [];
  for await (const { detail, fix } of findMembersWhoCannotVote(context)) warnings.push(`${detail} ${fix}`);
  return warnings;
}

async function* findMembersWhoCannotVote({ settings, store }: Context): AsyncIterable<DoctorProblem> {
  const members = new Set(configuredTeams(settings).flatMap((team) => team.members));
  const agents = await store.db.selectFrom('agents').selectAll().execute();
  for (const name of members) {
    const problem = (why: string, fix: string) =>
      doctorProblem('member_cannot_vote', `teams names ${name}, which ${why}.`, fix);
    const agent = agents.find((each) => each.name === name);
    const toolsets = agent ? agentRights(agent, settings).toolsets : ['mail'];
    const lacking = ['mail', 'council'].filter((toolset) => !toolsets.some((own) => own === toolset));
    const granting = `${name} --toolsets ${[...toolsets, ...lacking]}`;
    if (!agent) yield problem('is not an agent yet', `Add it with: waxbell agent add ${granting}`);
    else if (agent.disabled_at !== null)
      yield problem('is disabled', `Take it out of its teams, or run: waxbell agent enable ${name}`);
    else if (lacking.length > 0)
      yield problem(
        `lacks the toolset ${lacking.join(' and ')}`,
        `Grant it with: waxbell agent set ${granting}`,
      );
  }
}
