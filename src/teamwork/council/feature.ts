// The council: a team argues and votes, and the record keeps the dissent. It carries nothing out.

import type { Chore } from '../../platform/chores/chore.ts';
import { DAY } from '../../platform/clock.ts';
import type { Feature } from '../../platform/feature.ts';
import { implement } from '../../platform/tools/tool.ts';
import type { PostOffice } from '../../relay/mail/post-office.ts';
import { deadlines } from './deadlines.ts';
import { teamSettings } from './settings.ts';
import { councilMigration } from './tables.ts';
import {
  castVote,
  discussDecision,
  getDecision,
  INSTRUCTIONS,
  listDecisions,
  proposeDecision,
  resolveDecision,
} from './tools.ts';

const work = () => import('./work.ts');

export const council: Feature<PostOffice> = {
  settings: [teamSettings],
  migrations: [councilMigration],
  instructions: INSTRUCTIONS,
  tools: [
    implement(proposeDecision, async (office: PostOffice, args, { caller }) =>
      (await work()).propose(office, caller, args),
    ),
    implement(discussDecision, async (office: PostOffice, args, { caller }) =>
      (await work()).discuss(office, caller, args),
    ),
    implement(castVote, async (office: PostOffice, args, { caller }) =>
      (await work()).vote(office, caller, args),
    ),
    implement(resolveDecision, async (office: PostOffice, { decision_id }, { caller }) =>
      (await work()).resolve(office, caller, decision_id),
    ),
    implement(getDecision, async (office: PostOffice, { decision_id, proof }, { caller }) =>
      (await work()).show(office, caller.agent, decision_id, proof),
    ),
    implement(listDecisions, async (office: PostOffice, args, { caller }) =>
      (await work()).list(office, caller.agent, args),
    ),
  ],
  chores: (office) => [deadlines(office), supersededTasks(office)],
  warnings: async (context) => (await import('./checks.ts')).absenceWarnings(context),
  checks: () => import('./checks.ts'),
};

function supersededTasks(office: PostOffice): Chore {
  return {
    name: 'mark superseded tasks',
    pauseMs: DAY,
    async run() {
      const successors = office.store.db
        .selectFrom('decisions')
        .select('id')
        .where('supersedes', 'is not', null);
      for (const { id } of await successors.execute()) await (await work()).markSupersededTask(office, id);
    },
  };
}
