// What a claim carries beside the task: its parent, and the finished work that it builds on. A worker's command is
// given no title, description or comment whose author its worker does not accept.

import { iso } from '../../../platform/clock.ts';
import type { ClaimedTask, FinishedWork, TaskComment } from '../results.ts';
import type { BoardReader } from '../store/reader.ts';
import { authorsOf, type Run, type Task } from '../task.ts';
import { verificationState } from './run-status.ts';
import { taskView, undefinedIfEmpty } from './task.ts';

const MAX_SUBTASKS = 50;
/** Shared by the outcomes of one list. `get_task` gives each whole. */
const OUTCOME_CHARS = 20_000;

function accepts(run: Run | undefined, authors: string[]): boolean {
  return authors.every((author) => run?.accept_from?.includes(author) ?? true);
}

export async function claimedTaskView(board: BoardReader, task: Task, run: Run): Promise<ClaimedTask> {
  const { taskQuery } = board;
  const [parent] = await loadTasks(board, task.parent ? [task.parent] : []);
  const subtasks = await board.tasks(
    taskQuery.where('parent', '=', task.id).orderBy('number', 'desc').limit(MAX_SUBTASKS),
  );
  return {
    ...taskView(task, board.now),
    parent_task:
      parent && accepts(run, authorsOf(parent))
        ? { id: parent.id, title: parent.title, description: parent.description }
        : undefined,
    dependencies: await dependenciesView(board, task, run),
    subtasks: await finishedWork(board, subtasks.filter(({ parent }) => parent === task.id).reverse(), run),
  };
}

export async function dependenciesView(
  board: BoardReader,
  task: Task,
  run?: Run,
): Promise<FinishedWork[] | undefined> {
  return finishedWork(board, await loadTasks(board, task.depends_on), run);
}

async function loadTasks(board: BoardReader, ids: string[] = []): Promise<Task[]> {
  return ids.length > 0 ? board.tasks(board.taskQuery.where('id', 'in', ids).orderBy('number')) : [];
}

async function finishedWork(
  board: BoardReader,
  tasks: Task[],
  claim?: Run,
): Promise<FinishedWork[] | undefined> {
  const done = tasks.filter(({ status }) => status === 'done');
  const work: FinishedWork[] = [];
  for (const task of done) {
    const handedIn = board.runQuery.where('task_id', '=', task.id).where('has_receipt', '=', 1);
    const runs = (await board.runs(handedIn.orderBy('number', 'desc').limit(20))).filter(
      ({ task_id }) => task_id === task.id,
    );
    // The last run may have been an approved step, which made no commit.
    const committed = runs.find(
      (run) => run.receipt?.commit && (run === runs[0] || verificationState(run) !== 'failed'),
    );
    const isAccepted = accepts(claim, authorsOf(task));
    // The task's author chose its dependencies, but anyone can add a subtask and finish it.
    const outcome = isAccepted || task.parent !== claim?.task_id ? runs[0]?.receipt?.outcome : undefined;
    work.push({
      id: task.id,
      title: isAccepted ? task.title : '',
      outcome: [...(outcome ?? '')].slice(0, OUTCOME_CHARS / done.length).join(''),
      commit: committed?.receipt?.commit ?? task.landed?.commit,
      project: task.project,
    });
  }
  return undefinedIfEmpty(work);
}

export function commentsView({ comments = [] }: Task, run?: Run): TaskComment[] | undefined {
  const shown = comments.filter(({ by }) => accepts(run, [by]));
  return undefinedIfEmpty(shown.map((comment) => ({ ...comment, at: iso(comment.at) })));
}

/** The fields that were edited since the holder last heard, as they now are. A cleared one is empty. */
export function editsView(task: Task, run: Run): Record<string, string> | undefined {
  const shown = (field: NonNullable<Run['unseen_edits']>[number]) =>
    accepts(run, authorsOf(task)) ? (task[field] ?? '') : '';
  return run.unseen_edits && Object.fromEntries(run.unseen_edits.map((field) => [field, shown(field)]));
}
