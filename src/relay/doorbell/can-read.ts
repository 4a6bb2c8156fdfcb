// Who can read mail. To wake an agent that cannot would only cost a model run.

import type { Db, Tables } from '../../platform/store/store.ts';

export const MAIL_TOOLSET = 'mail';

export type CannotReadReason = 'agent_disabled' | 'no_mail_tools';

type Reader = Pick<Tables['agents'], 'disabled_at' | 'toolsets'>;

export function whyCannotRead({ disabled_at, toolsets }: Reader): CannotReadReason | undefined {
  if (disabled_at !== null) return 'agent_disabled';
  return toolsets.split(',').includes(MAIL_TOOLSET) ? undefined : 'no_mail_tools';
}

/** Of these names, those that are kept from their mail, and by what. The operator is no agent, and never is. */
export async function agentsUnableToRead(db: Db, ...names: string[]): Promise<Map<string, CannotReadReason>> {
  if (names.length === 0) return new Map();
  const agents = db.selectFrom('agents').select(['name', 'disabled_at', 'toolsets']);
  return new Map(
    (await agents.where('name', 'in', names).execute()).flatMap((agent) => {
      const hindrance = whyCannotRead(agent);
      return hindrance ? [[agent.name, hindrance]] : [];
    }),
  );
}
