// `update_task`: a task's author or the owner edits, reassigns or cancels it, and anyone on the board comments.

import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Language } from '../../../platform/messages.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import { normalizeName, OPERATOR } from '../../../relay/access/names.ts';
import { EDITABLE_FIELDS } from '../fields.ts';
import { joinWarnings, messages } from '../messages.ts';
import type { TaskResult } from '../results.ts';
import { checkAssignee } from '../rules/assignee.ts';
import { applyEdit, type TaskEdit } from '../rules/edit.ts';
import { dropTask } from '../rules/finish.ts';
import { countHourlyUse } from '../rules/hourly-limits.ts';
import { stopSchedule } from '../schedules/schedule.ts';
import { screenTexts } from '../screen.ts';
import { writeBoard } from '../store/read-write.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { appendCapped, finishedAt, type Task } from '../task.ts';
import type { updateTask } from '../tools.ts';
import { canTransition, transition } from '../transitions.ts';
import { taskView } from '../views/task.ts';

type Arguments = z.output<typeof updateTask.input>;

/** Without a tool call, the change is the owner's. `revision` is the task's when the owner saw it. */
export async function handleUpdateTask(
  relay: Relay,
  args: Arguments & { revision?: number },
  call?: ToolCall,
  language: Language = 'en',
): Promise<TaskResult> {
  const by = call?.caller.agent ?? OPERATOR;
  const texts = { title: args.title, description: args.description, comment: args.comment };
  const { redactions, comment, ...words } = await screenTexts(relay, call?.caller, texts, args.redact);
  const wanted = toEdit({ ...args, ...words });
  const isEdit = Object.keys(wanted).length > 0;
  if (args.cancel ? isEdit : !isEdit && comment === undefined) {
    const advice = args.cancel
      ? 'cancel goes with a comment, or alone'
      : 'Give a field to change, a comment, or cancel';
    throw new Refusal('invalid_argument', `${advice}. Nothing was changed.`);
  }

  return writeBoard(relay, async (board) => {
    const task = await board.task(args.id);
    if (isEdit || args.cancel) checkAuthor(task, by, 'title' in wanted || 'description' in wanted);
    const edit: TaskEdit = Object.fromEntries(
      Object.entries(wanted).filter(([field, value]) => value !== task[field as keyof TaskEdit]),
    );
    const edits = Object.keys(edit).length > 0;
    const cancels = args.cancel && task.status !== 'dropped';
    const last = task.comments?.at(-1);
    const comments = comment !== undefined && (last?.by !== by || last.text !== comment);
    const stopsSchedule = args.cancel && (await stopSchedule(board, task, by));
    if (!edits && !cancels && !comments && !stopsSchedule)
      return { ...taskView(task, board.now), redactions, duplicate: true };

    if (edits && args.revision !== undefined && args.revision !== task.revision)
      throw new Refusal('invalid_argument', messages.changedSinceShown, { status: task.status });
    if ((edits || (cancels && !stopsSchedule)) && !canTransition(task, 'edit')) {
      const message = `The task is ${task.status}, and takes only comments. Nothing was changed.`;
      throw new Refusal('invalid_argument', message, { status: task.status }).withOwnerMessage(
        messages.onlyComments,
      );
    }
    if (call && (edits || comments)) await countHourlyUse(board, by, 'updates');
    const assigneeWarning = edit.assignee ? await checkAssignee(board, edit.assignee, task) : undefined;

    if (comments) addComment(board, task, comment, by);
    const editWarning = edits && applyEdit(board, task, edit, by);
    if (cancels && canTransition(task, 'cancel')) {
      task.revision++;
      board.addEvent(task, 'cancelled', by);
      await dropTask(board, task, 'cancel', by);
    }
    const warning = joinWarnings(language, assigneeWarning, editWarning);
    return { ...taskView(task, board.now), redactions, warning };
  });
}

/** The fields that are given, and as `undefined` those to clear. */
function toEdit({ clear = [], ...args }: Arguments): TaskEdit {
  const both = clear.find((field) => args[field] !== undefined);
  if (both) throw new Refusal('invalid_argument', `${both} is both given and in clear. Nothing was changed.`);
  const given = { ...args, assignee: args.assignee && normalizeName(args.assignee) };
  return Object.fromEntries([
    ...EDITABLE_FIELDS.flatMap((field) => (given[field] === undefined ? [] : [[field, given[field]]])),
    ...clear.map((field) => [field, undefined]),
  ]);
}

function checkAuthor({ created_by, decision_id, status }: Task, by: string, changesWords: boolean): void {
  if (by === OPERATOR) return;
  if (by !== created_by) {
    const message = `Only its author, ${created_by}, and your owner can change or cancel this task. Nothing was changed. You can give a comment alone.`;
    throw new Refusal('forbidden', message, { status });
  }
  if (decision_id && changesWords) {
    const message = `The task quotes the council's decision ${decision_id}, so only your owner can reword it. Nothing was changed.`;
    throw new Refusal('forbidden', message, { status });
  }
}

function addComment(board: BoardTransaction, task: Task, text: string, by: string): void {
  transition(board, task, 'comment', by);
  // For a task that version 0.2.0 finished, `updated_at` is about to stop saying when.
  task.finished_at = finishedAt(task);
  task.comments ??= [];
  appendCapped(task.comments, { by, text, at: board.now });
  board.addEvent(task, 'commented', by, { note: text });
}
