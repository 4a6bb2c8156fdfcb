// Putting a task on the board.

import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import {
  checkSameRequest,
  hashRequest,
  IDEMPOTENCY_WINDOW_MS,
  type IdempotencyHashes,
  type IdempotencyScheme,
} from '../../../platform/idempotency.ts';
import { randomId } from '../../../platform/ids.ts';
import type { Language } from '../../../platform/messages.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import { normalizeName, OPERATOR } from '../../../relay/access/names.ts';
import { joinWarnings, messages } from '../messages.ts';
import { notifyAgent } from '../notifications.ts';
import type { TaskResult } from '../results.ts';
import { checkAssignee } from '../rules/assignee.ts';
import { linkTask } from '../rules/dependencies.ts';
import { checkNewTaskLimit } from '../rules/hourly-limits.ts';
import { missingVerifiersWarning, requiresVerification } from '../rules/verification.ts';
import { firstOccurrence, noteDueTime } from '../schedules/schedule.ts';
import { screenTexts } from '../screen.ts';
import { projectSettings } from '../settings.ts';
import { readBoard, writeBoard } from '../store/read-write.ts';
import type { BoardReader } from '../store/reader.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { isStartable, setNotBefore, type Task, type TaskRequest } from '../task.ts';
import type { createTask } from '../tools.ts';
import { taskView } from '../views/task.ts';

type Arguments = z.output<typeof createTask.input>;

const IDEMPOTENCY: IdempotencyScheme = {
  keyLabel: 'task-idempotency',
  fingerprintLabel: 'task-fingerprint',
  fingerprintOmitsAgent: true,
  conflictMessage:
    'You have already created a different task with this idempotency_key. Nothing was created now. Use a new key for a new task.',
};

/** Without a tool call, the task is the owner's. `language` is that of the warning. */
export async function handleCreateTask(
  relay: Relay,
  args: Arguments,
  call?: ToolCall,
  language: Language = 'en',
): Promise<TaskResult> {
  const caller = call?.caller;
  const { redact, idempotency_key, ...asked } = args;
  const created_by = caller?.agent ?? OPERATOR;
  const request = {
    ...asked,
    created_by,
    assignee: asked.assignee && normalizeName(asked.assignee),
    depends_on: asked.depends_on && [...new Set(asked.depends_on)],
  };
  const hashes = hashRequest(relay.identity, IDEMPOTENCY, {
    agent: created_by,
    key: idempotency_key,
    request,
  });
  // The hourly limit is checked here so that a refusal costs no scan, and again under the board's lock, where the count
  // is exact.
  if (caller)
    await readBoard(relay, (board) =>
      checkNewTaskLimit(board, caller).catch(async (refusal) => {
        if (!hashes || !(await findRepeatedTask(board, hashes))) throw refusal;
      }),
    );
  const { title, description, required_labels, kind } = request;
  const { redactions, ...texts } = await screenTexts(
    relay,
    caller,
    { title, description, required_labels, kind },
    redact,
  );

  return writeBoard(relay, async (board) => {
    const earlier = hashes && (await findRepeatedTask(board, hashes));
    if (earlier) return { ...taskView(earlier, board.now), redactions, duplicate: true };
    checkProject(relay, request);
    const assigneeWarning =
      request.assignee === undefined ? undefined : await checkAssignee(board, request.assignee, request);
    if (caller) await checkNewTaskLimit(board, caller);
    const task = await addTask(
      board,
      {
        ...request,
        ...texts,
        ...firstOccurrence(board, request),
        ...(await inheritFromParent(board, request)),
      },
      hashes,
    );
    const warning = joinWarnings(
      language,
      assigneeWarning,
      missingVerifiersWarning(relay.settings, task.project),
      task.cross_vendor_review && request.cross_vendor_review === false && messages.inheritsReview,
    );
    return { ...taskView(task, board.now), redactions, warning };
  });
}

/**
 * Call it at most once per transaction, since the number comes from the stored tasks. It applies no hourly limit, and
 * the text must already be scanned.
 */
export async function addTask(
  board: BoardTransaction,
  request: TaskRequest,
  hashes?: IdempotencyHashes,
): Promise<Task> {
  const task = newTask(request, (await board.lastNumber()) + 1, board.now);
  task.marks = hashes;
  setNotBefore(task, request.not_before, board.now);
  noteDueTime(task);
  await linkTask(board, task);
  board.addTask(task);
  board.addEvent(task, 'created', task.created_by);
  if (task.assignee && task.assignee !== task.created_by && isStartable(task))
    notifyAgent(board, task, task.assignee, 'assigned');
  return task;
}

export function newTask(request: TaskRequest, number: number, now: number): Task {
  return {
    ...request,
    id: randomId('task', 12),
    number,
    status: 'todo',
    created_at: now,
    updated_at: now,
    events: 0,
    attempts: 0,
    spent: 0,
    blocked_by: [],
    open_subtasks: 0,
    revision: 0,
    answers: [],
    rework_notes: [],
  };
}

async function findRepeatedTask(board: BoardReader, hashes: IdempotencyHashes): Promise<Task | undefined> {
  const [earlier] = await board.tasks(
    board.taskQuery
      .where('idempotency', '=', hashes.idempotency)
      .where('created_at', '>', board.now - IDEMPOTENCY_WINDOW_MS),
  );
  if (earlier) checkSameRequest(IDEMPOTENCY, hashes, earlier.marks?.fingerprint);
  return earlier;
}

/** A mistyped name would otherwise silently skip the project's verification. */
function checkProject({ settings }: Relay, { project }: TaskRequest): void {
  const projects = [...settings.get(projectSettings).keys()];
  if (project === undefined || projects.includes(project)) return;
  const message =
    "project is not one of your owner's projects. Nothing was created. Use a name from projects, or none.";
  throw new Refusal('invalid_argument', message, { projects }).withOwnerMessage(messages.noSuchProject);
}

/** A subtask must not escape its parent's checks. Only the owner can waive one. */
async function inheritFromParent(
  board: BoardTransaction,
  request: TaskRequest,
): Promise<Partial<TaskRequest>> {
  if (request.parent === undefined) return {};
  const { settings } = board.relay;
  const parent = await board.task(request.parent, 'parent');
  const { project = parent.project, cross_vendor_review, created_by } = request;
  if (
    created_by !== OPERATOR &&
    requiresVerification(settings, parent.project) &&
    !requiresVerification(settings, project)
  ) {
    const message = `The parent's project, ${parent.project}, is verified, and ${project} is not. Nothing was created. Leave project out. For work that ends in no commit, create a task without a parent, and name it in depends_on where it is needed.`;
    throw new Refusal('invalid_argument', message);
  }
  return { project, cross_vendor_review: parent.cross_vendor_review || cross_vendor_review };
}
