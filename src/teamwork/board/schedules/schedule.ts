// A schedule is a chain of tasks, and is stored in the newest of them. When that one finishes it notes when the next
// is due. So no occurrence is made while the last is open, and downtime leaves one to make, not a backlog.

import { CronCalendar } from '../../../platform/chores/calendar.ts';
import { iso } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import { auditSettings } from '../../../relay/audit/settings.ts';
import { messages } from '../messages.ts';
import type { BoardReader } from '../store/reader.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import type { Task, TaskRequest } from '../task.ts';

/** The first occurrence is on the board at once, and waits for the schedule's first time. */
export function firstOccurrence(board: BoardReader, request: TaskRequest): Partial<TaskRequest> {
  const { repeat, not_before, parent } = request;
  if (repeat === undefined) {
    if (request.timezone !== undefined) throw invalid('timezone is only for repeat');
    return {};
  }
  if (parent !== undefined)
    throw invalid('A task with repeat cannot have a parent, which would never be done').withOwnerMessage(
      messages.repeatingSubtask,
    );
  const timezone =
    request.timezone ??
    board.relay.settings.get(auditSettings).timezone ??
    Intl.DateTimeFormat().resolvedOptions().timeZone;
  const after = Math.max(board.now, not_before ? Date.parse(not_before) - 1 : 0);
  const first = new CronCalendar(repeat, timezone).nextDue(after);
  if (first === undefined)
    throw invalid('repeat names no time in the next four years').withOwnerMessage(messages.neverRepeats);
  if (request.due_at && Date.parse(request.due_at) < first)
    throw invalid(
      `due_at is for the first occurrence, and is before it: that is at ${iso(first)}`,
    ).withOwnerMessage(messages.dueBeforeFirst);
  return { timezone, not_before: iso(first) };
}

function invalid(fact: string): Refusal {
  return new Refusal('invalid_argument', `${fact}. Nothing was created.`);
}

/** Call when `due_at` is set. Moving one occurrence's `not_before` then does not move the due time of the next. */
export function noteDueTime(task: Task): void {
  const { repeat, due_at, not_before } = task;
  if (!repeat || !due_at) task.due_after_ms = undefined;
  else if (not_before) task.due_after_ms = Math.max(0, Date.parse(due_at) - Date.parse(not_before));
}

export function isNewestOccurrence({ repeat, schedule }: Task): boolean {
  return repeat !== undefined && !schedule?.next && !schedule?.stopped_at;
}

/** Call when a task finishes, or when its next occurrence is skipped. */
export function planNextOccurrence({ now }: BoardReader, task: Task): void {
  if (!task.repeat || !isNewestOccurrence(task)) return;
  const after = Math.max(now, Date.parse(task.not_before ?? '') || 0);
  const due_at = new CronCalendar(task.repeat, task.timezone).nextDue(after);
  task.schedule = due_at === undefined ? { stopped_at: now } : { due_at };
}

/** Takes any occurrence of the schedule. Returns false if it has none that runs. An open occurrence stays. */
export async function stopSchedule(board: BoardTransaction, occurrence: Task, by: string): Promise<boolean> {
  let task = occurrence;
  while (task.schedule?.next) task = await board.task(task.schedule.next);
  if (!isNewestOccurrence(task)) return false;
  task.schedule = { stopped_at: board.now };
  board.addEvent(task, 'schedule_stopped', by);
  return true;
}
