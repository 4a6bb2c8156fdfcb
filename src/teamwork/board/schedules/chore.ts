// Makes each occurrence that is due. It does so under the board's lock, and in the transaction that marks the last
// occurrence as followed, so each is made once whatever restarts or other replicas do.

import { CronCalendar } from '../../../platform/chores/calendar.ts';
import type { Chore } from '../../../platform/chores/chore.ts';
import { iso, SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { type ListedAgent, listAgents } from '../../../relay/access/agents.ts';
import { OPERATOR, RELAY } from '../../../relay/access/names.ts';
import { addTask } from '../actions/create.ts';
import { notifyAgent } from '../notifications.ts';
import { checkNewTaskLimit } from '../rules/hourly-limits.ts';
import { NOT_DUE, taskColumns } from '../store/index-columns.ts';
import { writeBoard } from '../store/read-write.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import type { Task, TaskRequest } from '../task.ts';
import { createTask } from '../tools.ts';
import { planNextOccurrence } from './schedule.ts';

export function scheduleChore(relay: Relay): Chore {
  async function nextDueAt(): Promise<number> {
    const due = relay.store.db.selectFrom('tasks').select('repeat_at').where('repeat_at', '<', NOT_DUE);
    return (await due.orderBy('repeat_at').limit(1).executeTakeFirst())?.repeat_at ?? NOT_DUE;
  }
  return {
    name: 'repeat tasks',
    pauseMs: 10 * SECOND,
    triggeredBy: (trigger) => relay.store.onHint('board', trigger),
    async run() {
      if ((await nextDueAt()) <= relay.clock.now()) {
        const agents = await listAgents(relay);
        await writeBoard(relay, (board) => repeatOne(board, agents));
      }
      return nextDueAt();
    },
  };
}

async function repeatOne(board: BoardTransaction, agents: ListedAgent[]): Promise<void> {
  const due = board.taskQuery.where('repeat_at', '<=', board.now).orderBy('repeat_at').limit(1);
  const [last] = await board.tasks(due);
  // The column is not trusted. If it was edited, saving the task sets it right.
  if (!last || (taskColumns(last).repeat_at ?? NOT_DUE) > board.now) return;

  if (last.created_by !== OPERATOR) {
    const author = agents.find(({ name }) => name === last.created_by);
    if (!author || author.disabled || !author.toolsets.includes('board')) {
      board.addEvent(last, 'occurrence_skipped', RELAY, { note: 'Its author cannot create tasks.' });
      return planNextOccurrence(board, last);
    }
    try {
      await checkNewTaskLimit(board, { agent: author.name, sendsPerHour: author.sends_per_hour });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      last.schedule = { due_at: board.now + Number(error.details.retry_after_seconds) * SECOND };
      return;
    }
  }

  const task = await addTask(board, nextRequest(last, board.now));
  task.edited_by = last.edited_by;
  last.schedule = { next: task.id };
  // An author that assigns itself a task is not told of it, but here it has not just asked.
  if (task.assignee === task.created_by) notifyAgent(board, task, task.assignee, 'assigned');
}

/** As the last occurrence now reads, without its dependencies, and with its own times. */
function nextRequest(last: Task, now: number): TaskRequest {
  const fields = Object.keys(createTask.input.shape).map((field) => [field, last[field as keyof Task]]);
  const lastAt = Date.parse(last.not_before ?? iso(last.created_at));
  const at = new CronCalendar(last.repeat ?? '', last.timezone).lastDue(lastAt, now) ?? now;
  return {
    ...Object.fromEntries(fields),
    created_by: last.created_by,
    depends_on: undefined,
    not_before: iso(at),
    due_at: last.due_after_ms === undefined ? undefined : iso(at + last.due_after_ms),
  };
}
