// Who a task can be assigned to.

import { Refusal } from '../../../platform/errors.ts';
import type { Message } from '../../../platform/messages.ts';
import { messages } from '../messages.ts';
import type { BoardReader } from '../store/reader.ts';
import { lacksPlan, type Task } from '../task.ts';

/** Accepts any existing agent, since its toolsets may change. Returns a warning if it could not start the task now. */
export async function checkAssignee(
  { db }: BoardReader,
  assignee: string,
  task: Pick<Task, 'needs_plan' | 'plan'>,
): Promise<Message | undefined> {
  const agents = await db
    .selectFrom('agents')
    .select(['name', 'toolsets', 'disabled_at'])
    .orderBy('name')
    .execute();
  const recipients = agents
    .filter(({ toolsets, disabled_at }) => disabled_at === null && toolsets.split(',').includes('board'))
    .map(({ name }) => name);
  const agent = agents.find(({ name }) => name === assignee);
  if (!agent) {
    const message =
      'assignee is not an agent here. Nothing was changed. Use a name from recipients, or none.';
    throw new Refusal('unknown_recipient', message, { recipients });
  }
  if (!recipients.includes(assignee)) return messages.cannotStart(assignee);
  if (isBareWorker(agent) && lacksPlan(task)) return messages.cannotPlan(assignee);
  return undefined;
}

/** A worker's key with no mail tools: it gets tasks only by `claim_task`. */
function isBareWorker({ toolsets }: { toolsets: string }): boolean {
  return toolsets.includes('worker') && !toolsets.includes('mail');
}
