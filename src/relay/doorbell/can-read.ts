// Which agents can read mail. Waking one that cannot would waste a model run.

import type { Db, Tables } from '../../platform/store/store.ts';

import { OPERATOR } from '../access/names.ts';

export const MAIL_TOOLSET = 'mail';

export type CannotReadReason = 'agent_disabled' | 'no_mail_tools';

type Reader = Pick<Tables['agents'], 'disabled_at' | 'toolsets'>;

export function whyCannotRead({ disabled_at, toolsets }: Reader): CannotReadReason | undefined {
  if (disabled_at !== null) return 'agent_disabled';
  return toolsets.split(',').includes(MAIL_TOOLSET) ? undefined : 'no_mail_tools';
}

/** The names that a bell can belong to. */
export async function agentAndOperatorNames(db: Db): Promise<Set<string>> {
  const agents = await db.selectFrom('agents').select('name').where('removed_at', 'is', null).execute();
  return new Set([OPERATOR, ...agents.map(({ name }) => name)]);
}

/** Those of `names` that cannot read their mail, with the reason. The operator always can. */
export async function agentsUnableToRead(db: Db, ...names: string[]): Promise<Map<string, CannotReadReason>> {
  if (names.length === 0) return new Map();
  const agents = db.selectFrom('agents').select(['name', 'disabled_at', 'toolsets']);
  return new Map(
    (await agents.where('name', 'in', names).execute()).flatMap((agent) => {
      const reason = whyCannotRead(agent);
      return reason ? [[agent.name, reason]] : [];
    }),
  );
}
