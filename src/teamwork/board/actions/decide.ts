// The owner's decisions. Only the console and `waxbell task` call this, and no tool does.

import { HOUR } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Language, Message } from '../../../platform/messages.ts';
import { normalizeName, OPERATOR } from '../../../relay/access/names.ts';
import { TASK_LIMITS } from '../fields.ts';
import { messages } from '../messages.ts';
import { type AgentNotice, notifyAgent } from '../notifications.ts';
import type { TaskResult } from '../results.ts';
import { checkAssignee } from '../rules/assignee.ts';
import { requireNoOpenSubtasks } from '../rules/dependencies.ts';
import { voidPlanIfReworded } from '../rules/edit.ts';
import { dropTask } from '../rules/finish.ts';
import { landsCommits } from '../rules/landing.ts';
import { renewLease } from '../rules/lease.ts';
import { undoDecision } from '../rules/undo.ts';
import { acceptWork } from '../rules/verification.ts';
import { isNewestOccurrence } from '../schedules/schedule.ts';
import { screenTexts } from '../screen.ts';
import { writeBoard } from '../store/read-write.ts';
import { replaceIfTampered } from '../store/tampered.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { appendCapped, isStartable, liveRun, type Task } from '../task.ts';
import { canTransition, type OwnerEvent, transition } from '../transitions.ts';
import { taskView } from '../views/task.ts';
import { supersededMessage } from './supersede.ts';

export interface OwnerDecision {
  action: OwnerAction;
  /** The answer, or a note. */
  text?: string;
  /** For `assign`. Left out, anyone may start the task. */
  assignee?: string;
  /** For `accept`: close the task, and approve nothing. */
  without_step?: boolean;
  /** The task's revision when the owner saw it. If it has changed since, the decision is refused. */
  revision?: number;
  redact?: boolean;
  /** Given by the console. The warning is then in this language, and names no command. */
  language?: Language;
}

/** The owner's action `accept` is `approve_step` if the receipt proposes a next step, and `approve_landing` if its commit has yet to land. */
export type OwnerAction = Exclude<OwnerEvent, 'approve_step' | 'approve_landing'>;

/** The event name that each action gets in the task's history. */
const HISTORY_NAMES: Record<OwnerAction, string> = {
  answer: 'answered',
  approve: 'plan_approved',
  reject: 'plan_rejected',
  accept: 'accepted',
  rework: 'rework',
  later: 'later',
  drop: 'dropped',
  reopen: 'reopened',
  assign: 'assigned',
  pause: 'paused',
  resume: 'resumed',
  undo: 'undone',
};

export const OWNER_ACTIONS = Object.keys(HISTORY_NAMES) as OwnerAction[];

const NEEDS_TEXT: OwnerAction[] = ['answer', 'reject', 'rework'];
const STEP_APPROVED_FOR_MS = 72 * HOUR;

function eventFor(task: Task, { action, without_step }: OwnerDecision): OwnerEvent {
  return action === 'accept' && task.step && !without_step ? 'approve_step' : action;
}

/** What the owner can do with the task as it stands. */
export function ownerActionsFor(task: Task): OwnerAction[] {
  return OWNER_ACTIONS.filter((action) => canTransition(task, eventFor(task, { action })));
}

export async function decideTask(relay: Relay, id: string, decision: OwnerDecision): Promise<TaskResult> {
  const { action, revision } = decision;
  const { text, redactions } = await screenTexts(
    relay,
    undefined,
    { text: checkedText(decision) },
    decision.redact,
  );
  const assignee = decision.assignee ? normalizeName(decision.assignee) : undefined;
  // Identifies a repeated decision. It is a MAC, because the unredacted text may hold a secret.
  const fingerprint = relay.identity.mac(
    'task-decision',
    JSON.stringify([revision, action, decision.text ?? '', assignee, Boolean(decision.without_step)]),
  );
  const taskId = id.trim().toLowerCase();

  return writeBoard(relay, async (board) => {
    const replaced = action === 'drop' ? await replaceIfTampered(board, taskId) : undefined;
    const task = replaced ?? (await board.task(taskId));
    if (revision === task.revision - 1 && task.last_decision === fingerprint)
      return { ...taskView(task, board.now), redactions, duplicate: true };
    const refusal = (message: string | Message) =>
      new Refusal('invalid_argument', message, { status: task.status, actions: ownerActionsFor(task) });
    if (action === 'approve' && task.superseded_by)
      throw refusal(`${supersededMessage(task)} Nothing was changed.`).withOwnerMessage(messages.superseded);
    if (!replaced && revision !== undefined && revision !== task.revision)
      throw refusal(messages.changedSinceShown);
    const event = eventFor(task, decision);
    // If the task is reviewable (which is when `rework` is allowed), refuse for open subtasks here, since that message
    // is more specific than the one below.
    if (event === 'accept' && canTransition(task, 'rework')) requireNoOpenSubtasks(task);
    if (!canTransition(task, event))
      throw refusal(
        `The task is ${task.status}, and has nothing to ${action}. Nothing was changed.`,
      ).withOwnerMessage(messages.notPossibleNow);

    const unfit = assignee === undefined ? undefined : await checkAssignee(board, assignee, task);
    task.revision++;
    task.last_decision = fingerprint;
    board.addEvent(task, HISTORY_NAMES[action], OPERATOR, { note: text || assignee });
    await applyDecision(board, task, event, { text, assignee });
    // Undoing would put the empty replacement on the board.
    if (replaced) task.previous = undefined;
    const [fact, advice] = unfit ? [unfit] : whatRemains(relay, task, action);
    const warning = decision.language
      ? fact?.[decision.language]
      : fact && [fact.en, advice].join(' ').trim();
    return { ...taskView(task, board.now), redactions, warning };
  });
}

function whatRemains(
  { settings }: Relay,
  task: Task,
  action: OwnerAction,
): [fact?: Message, advice?: string] {
  const { id, status } = task;
  if (action === 'accept' && status === 'verifying') return [messages.awaitsLanding];
  if (action === 'accept' && status === 'done' && !task.landed && landsCommits(settings, task.project))
    return [messages.nothingLands];
  if (action === 'drop' && isNewestOccurrence(task))
    return [messages.scheduleGoesOn, `To stop that too, run: waxbell task stop ${id}`];
  if (!['answer', 'approve', 'reject'].includes(action)) return [];
  if (status === 'paused') return [messages.stillPaused, `To let it go on, run: waxbell task resume ${id}`];
  return status === 'later' ? [messages.stillPutOff, `To let it go on, run: waxbell task reopen ${id}`] : [];
}

async function applyDecision(
  board: BoardTransaction,
  task: Task,
  event: OwnerEvent,
  { text, assignee }: { text: string; assignee?: string },
): Promise<void> {
  if (event === 'accept') return acceptWork(board, task);
  if (event === 'drop') return dropTask(board, task, event, OPERATOR);
  if (event === 'undo') return undoDecision(board, task);
  const { now: at } = board;
  const run = liveRun(task);
  transition(board, task, event, OPERATOR);

  switch (event) {
    case 'answer':
      appendCapped(task.answers, { question: closeQuestion(board, task, 'answered'), answer: text, at });
      break;
    case 'approve':
      task.plan = { text: closeQuestion(board, task, 'plan_approved'), approved_at: at };
      break;
    case 'reject':
      closeQuestion(board, task, 'plan_rejected');
      appendCapped(task.rework_notes, { about: 'plan', note: text, at });
      break;
    case 'approve_step':
      restart(board, task, task.step?.agent, 'step_approved');
      task.step &&= { ...task.step, expires_at: at + STEP_APPROVED_FOR_MS };
      break;
    case 'rework':
      restart(board, task, task.assignee ?? task.run?.agent, 'rework');
      task.step = task.verified_commit = task.landed = undefined;
      appendCapped(task.rework_notes, { about: 'work', note: text, at });
      break;
    case 'reopen':
      restart(board, task, task.assignee, 'reopened');
      task.step = task.verified_commit = task.landed = undefined;
      break;
    case 'assign':
      task.assignee = assignee;
      task.called_back = undefined;
      if (assignee && task.step) task.step.agent = assignee;
      if (assignee && isStartable(task)) notifyAgent(board, task, assignee, 'assigned');
      break;
    case 'pause':
      if (run) task.resumable = { id: run.id, agent: run.agent, generation: run.generation };
      if (run?.invocation) task.attempts--;
      break;
    case 'resume':
      if (task.resumable) task.resumable.generation++;
      notifyAndMarkCalledBack(
        board,
        task,
        task.assignee ?? task.resumable?.agent ?? task.called_back,
        'resumed',
      );
  }
}

function checkedText({ action, text = '' }: OwnerDecision): string {
  const what = action === 'answer' ? 'The answer' : 'The note';
  if ([...text].length > TASK_LIMITS.note)
    throw new Refusal('too_large', messages.longText(what, TASK_LIMITS.note), {
      limit: TASK_LIMITS.note,
    });
  if (NEEDS_TEXT.includes(action) && text.trim() === '')
    throw new Refusal('invalid_argument', messages.emptyText(what));
  return text;
}

/** Clears the open question, notifies the agent, renews the live run's lease, and returns the question's text. */
function closeQuestion(board: BoardTransaction, task: Task, notice: AgentNotice): string {
  const { text = '', asked_by } = task.question ?? {};
  const run = liveRun(task);
  task.question = undefined;
  if (run) renewLease(board, task, run);
  notifyAndMarkCalledBack(board, task, run?.agent ?? task.assignee ?? asked_by, notice);
  return text;
}

/** Attempts and spending are counted from the owner's last decision to restart the task. */
function restart(board: BoardTransaction, task: Task, agent: string | undefined, notice: AgentNotice): void {
  task.attempts = task.spent = 0;
  task.free_releases = undefined;
  voidPlanIfReworded(board, task);
  notifyAndMarkCalledBack(board, task, agent, notice);
}

/** Notifies the agent, and lists the task under its `called_back` until it has seen the decision. */
function notifyAndMarkCalledBack(
  board: BoardTransaction,
  task: Task,
  agent: string | undefined,
  notice: AgentNotice,
): void {
  if (agent === undefined || task.blocked_by.length > 0 || task.deferred) return;
  task.called_back = agent;
  notifyAgent(board, task, agent, notice);
}
