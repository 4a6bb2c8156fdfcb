// The owner's decisions. No tool leads here: only the console and `waxbell task` do.

import { HOUR } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import { normalizeName, OPERATOR } from '../../../relay/access/names.ts';
import { TASK_LIMITS } from '../fields.ts';
import { type AgentNotice, notifyAgent } from '../notifications.ts';
import type { TaskResult } from '../results.ts';
import { checkAssignee } from '../rules/assignee.ts';
import { dropTask, markDone } from '../rules/dependencies.ts';
import { renewLease } from '../rules/lease.ts';
import { scanTexts } from '../scanning.ts';
import { writeBoard } from '../store/read-write.ts';
import { replaceIfTampered } from '../store/tampered.ts';
import type { BoardTransaction } from '../store/transaction.ts';
import { appendCapped, isFinished, isStartable, isUnclaimed, liveRun, type Task } from '../task.ts';
import { endRun, moveTo } from '../transitions.ts';
import { verificationState } from '../views/run-status.ts';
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
  /** The task's revision as it was shown. If it has risen since, nothing is decided. */
  revision?: number;
  redact?: boolean;
}

interface Rule {
  /** The entry in the history. */
  event: string;
  needsText?: true;
  fits(task: Task): boolean;
  apply(turn: BoardTransaction, task: Task, decision: OwnerDecision & { text: string }): void | Promise<void>;
}

const STEP_APPROVED_FOR_MS = 72 * HOUR;

const isReviewable = ({ status, run }: Task) => status === 'review' || (status === 'later' && !!run?.receipt);

const RULES = {
  answer: {
    event: 'answered',
    needsText: true,
    fits: ({ question }) => question?.kind === 'question',
    apply(turn, task, { text }) {
      appendCapped(task.answers, {
        question: closeQuestion(turn, task, 'answered'),
        answer: text,
        at: turn.now,
      });
    },
  },
  approve: {
    event: 'plan_approved',
    fits: ({ question }) => question?.kind === 'plan',
    apply(turn, task) {
      task.plan = { text: closeQuestion(turn, task, 'plan_approved'), approved_at: turn.now };
    },
  },
  reject: {
    event: 'plan_rejected',
    needsText: true,
    fits: ({ question }) => question?.kind === 'plan',
    apply(turn, task, { text }) {
      closeQuestion(turn, task, 'plan_rejected');
      appendCapped(task.rework_notes, { about: 'plan', note: text, at: turn.now });
    },
  },
  accept: {
    event: 'accepted',
    fits: isReviewable,
    async apply(turn, task, { without_step }) {
      if (!task.step || without_step) return markDone(turn, task);
      resetAttempts(turn, task, task.step.agent, 'step_approved');
      task.step.expires_at = turn.now + STEP_APPROVED_FOR_MS;
    },
  },
  rework: {
    event: 'rework',
    needsText: true,
    fits: isReviewable,
    apply(turn, task, { text }) {
      resetAttempts(turn, task, task.assignee ?? task.run?.agent, 'rework');
      task.step = undefined;
      appendCapped(task.rework_notes, { about: 'work', note: text, at: turn.now });
    },
  },
  later: {
    event: 'later',
    fits: (task) => !isFinished(task) && task.status !== 'later',
    apply: (turn, task) => moveTo(turn, task, 'later'),
  },
  drop: {
    event: 'dropped',
    fits: (task) => !isFinished(task),
    apply: dropTask,
  },
  reopen: {
    event: 'reopened',
    fits: (task) => !isFinished(task),
    apply(turn, task) {
      resetAttempts(turn, task, task.assignee, 'reopened');
      task.step = undefined;
    },
  },
  assign: {
    event: 'assigned',
    fits: (task) => isUnclaimed(task) || ['review', 'later', 'paused'].includes(task.status),
    apply(turn, task, { assignee }) {
      task.assignee = assignee;
      task.called_back = undefined;
      if (assignee && task.step) task.step.agent = assignee;
      if (assignee && isStartable(task)) notifyAgent(turn, task, assignee, 'assigned');
    },
  },
  pause: {
    event: 'paused',
    fits: (task) => task.status === 'doing' || isUnclaimed(task),
    apply(turn, task) {
      const run = liveRun(task);
      if (run) task.resumable = { id: run.id, agent: run.agent, generation: run.generation };
      if (run?.invocation) task.attempts--;
      endRun(turn, task, 'paused');
      task.status = 'paused';
    },
  },
  resume: {
    event: 'resumed',
    fits: ({ status }) => status === 'paused',
    apply(turn, task) {
      if (task.resumable) task.resumable.generation++;
      task.status = task.run && verificationState(task.run) === 'failed' ? 'needs_revision' : 'todo';
      summon(turn, task, task.assignee ?? task.resumable?.agent ?? task.called_back, 'resumed');
    },
  },
} satisfies Record<string, Rule>;

export type OwnerAction = keyof typeof RULES;

export const OWNER_ACTIONS = Object.keys(RULES) as OwnerAction[];

/** What the owner can do with the task as it stands. */
export function ownerActionsFor(task: Task): OwnerAction[] {
  return OWNER_ACTIONS.filter((action) => RULES[action].fits(task));
}

export async function decideTask(relay: Relay, id: string, decision: OwnerDecision): Promise<TaskResult> {
  const { action, revision } = decision;
  const rule: Rule = RULES[action];
  const { text, redactions } = await scanTexts(
    relay,
    undefined,
    { text: textOf(decision, rule) },
    decision.redact,
  );
  const assignee = decision.assignee ? normalizeName(decision.assignee) : undefined;
  // A MAC, because the text may hold what was redacted.
  const fingerprint = relay.identity.mac(
    'task-decision',
    JSON.stringify([revision, action, decision.text ?? '', assignee, Boolean(decision.without_step)]),
  );
  const taskId = id.trim().toLowerCase();

  return writeBoard(relay, async (turn) => {
    const replaced = action === 'drop' ? await replaceIfTampered(turn, taskId) : undefined;
    const task = replaced ?? (await turn.task(taskId));
    if (revision === task.revision - 1 && task.last_decision === fingerprint)
      return { ...taskView(task, turn.now), redactions, duplicate: true };
    const refusal = (why: string) =>
      new Refusal('invalid_argument', `${why} Nothing was changed.`, {
        status: task.status,
        actions: ownerActionsFor(task),
      });
    if (action === 'approve' && task.superseded_by) throw refusal(supersededMessage(task));
    if (!replaced && revision !== undefined && revision !== task.revision)
      throw refusal('The task has changed since it was shown to you. Look at it again.');
    if (!rule.fits(task)) throw refusal(`The task is ${task.status}, and has nothing to ${action}.`);

    const warning = assignee === undefined ? undefined : await checkAssignee(turn, assignee, task);
    task.revision++;
    task.last_decision = fingerprint;
    turn.addEvent(task, rule.event, OPERATOR, { note: text || assignee });
    await rule.apply(turn, task, { ...decision, text, assignee });
    return { ...taskView(task, turn.now), redactions, warning };
  });
}

function textOf({ action, text = '' }: OwnerDecision, { needsText }: Rule): string {
  const what = action === 'answer' ? 'The answer' : 'The note';
  if ([...text].length > TASK_LIMITS.note)
    throw new Refusal('too_large', `${what} is longer than ${TASK_LIMITS.note} characters. Shorten it.`, {
      limit: TASK_LIMITS.note,
    });
  if (needsText && text.trim() === '') throw new Refusal('invalid_argument', `${what} must not be empty.`);
  return text;
}

/** Gives the question's text. A run that was waiting goes back to its usual lease. */
function closeQuestion(turn: BoardTransaction, task: Task, call: AgentNotice): string {
  const { text = '', asked_by } = task.question ?? {};
  const run = liveRun(task);
  task.question = undefined;
  if (run) renewLease(turn, task, run);
  summon(turn, task, run?.agent ?? task.assignee ?? asked_by, call);
  return text;
}

/** The owner has had a say, so attempts and budget are counted from here. */
function resetAttempts(
  turn: BoardTransaction,
  task: Task,
  agent: string | undefined,
  call: AgentNotice,
): void {
  moveTo(turn, task, 'todo');
  task.attempts = task.spent = 0;
  task.free_releases = undefined;
  summon(turn, task, agent, call);
}

function summon(turn: BoardTransaction, task: Task, agent: string | undefined, call: AgentNotice): void {
  if (agent === undefined || task.blocked_by.length > 0) return;
  task.called_back = agent;
  notifyAgent(turn, task, agent, call);
}
