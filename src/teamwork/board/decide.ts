// The owner's decisions. No tool leads here: only the console and `waxbell task` do.

import { HOUR } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { normalizeName, OPERATOR } from '../../relay/access/names.ts';
import { checkAssignee } from './assignee.ts';
import { change } from './board.ts';
import { LIMITS } from './fields.ts';
import { renew } from './lease.ts';
import { drop, markDone } from './links.ts';
import { endRun, moveTo } from './moves.ts';
import type { TaskResult } from './results.ts';
import { screened } from './screening.ts';
import { supersededMessage } from './superseded.ts';
import { replaceIfTampered } from './tampered.ts';
import { append, isFinished, isStartable, isUnclaimed, liveRun, type Task } from './task.ts';
import { gateOf } from './truths.ts';
import type { Turn } from './turn.ts';
import { viewOf } from './views.ts';
import { type Call, callBack } from './words.ts';

export interface Decision {
  action: Action;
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
  apply(turn: Turn, task: Task, decision: Decision & { text: string }): void | Promise<void>;
}

const STEP_APPROVED_FOR_MS = 72 * HOUR;

const isReviewable = ({ status, run }: Task) => status === 'review' || (status === 'later' && !!run?.receipt);

const RULES = {
  answer: {
    event: 'answered',
    needsText: true,
    fits: ({ question }) => question?.kind === 'question',
    apply(turn, task, { text }) {
      append(task.answers, { question: closeQuestion(turn, task, 'answered'), answer: text, at: turn.now });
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
      append(task.rework_notes, { about: 'plan', note: text, at: turn.now });
    },
  },
  accept: {
    event: 'accepted',
    fits: isReviewable,
    async apply(turn, task, { without_step }) {
      if (!task.step || without_step) return markDone(turn, task);
      beginAfresh(turn, task, task.step.agent, 'step_approved');
      task.step.expires_at = turn.now + STEP_APPROVED_FOR_MS;
    },
  },
  rework: {
    event: 'rework',
    needsText: true,
    fits: isReviewable,
    apply(turn, task, { text }) {
      beginAfresh(turn, task, task.assignee ?? task.run?.agent, 'rework');
      task.step = undefined;
      append(task.rework_notes, { about: 'work', note: text, at: turn.now });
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
    apply: drop,
  },
  reopen: {
    event: 'reopened',
    fits: (task) => !isFinished(task),
    apply(turn, task) {
      beginAfresh(turn, task, task.assignee, 'reopened');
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
      if (assignee && isStartable(task)) callBack(turn, task, assignee, 'assigned');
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
      task.status = task.run && gateOf(task.run) === 'failed' ? 'needs_revision' : 'todo';
      summon(turn, task, task.assignee ?? task.resumable?.agent ?? task.called_back, 'resumed');
    },
  },
} satisfies Record<string, Rule>;

export type Action = keyof typeof RULES;

export const ACTIONS = Object.keys(RULES) as Action[];

/** What the owner can do with the task as it stands. */
export function actionsFor(task: Task): Action[] {
  return ACTIONS.filter((action) => RULES[action].fits(task));
}

export async function decide(relay: Relay, id: string, decision: Decision): Promise<TaskResult> {
  const { action, revision } = decision;
  const rule: Rule = RULES[action];
  const { text, redactions } = await screened(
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

  return change(relay, async (turn) => {
    const replaced = action === 'drop' ? await replaceIfTampered(turn, taskId) : undefined;
    const task = replaced ?? (await turn.task(taskId));
    if (revision === task.revision - 1 && task.last_decision === fingerprint)
      return { ...viewOf(task, turn.now), redactions, duplicate: true };
    const refusal = (why: string) =>
      new Refusal('invalid_argument', `${why} Nothing was changed.`, {
        status: task.status,
        actions: actionsFor(task),
      });
    if (action === 'approve' && task.superseded_by) throw refusal(supersededMessage(task));
    if (!replaced && revision !== undefined && revision !== task.revision)
      throw refusal('The task has changed since it was shown to you. Look at it again.');
    if (!rule.fits(task)) throw refusal(`The task is ${task.status}, and has nothing to ${action}.`);

    const warning = assignee === undefined ? undefined : await checkAssignee(turn, assignee, task);
    task.revision++;
    task.last_decision = fingerprint;
    turn.record(task, rule.event, OPERATOR, { note: text || assignee });
    await rule.apply(turn, task, { ...decision, text, assignee });
    return { ...viewOf(task, turn.now), redactions, warning };
  });
}

function textOf({ action, text = '' }: Decision, { needsText }: Rule): string {
  const what = action === 'answer' ? 'The answer' : 'The note';
  if ([...text].length > LIMITS.note)
    throw new Refusal('too_large', `${what} is longer than ${LIMITS.note} characters. Shorten it.`, {
      limit: LIMITS.note,
    });
  if (needsText && text.trim() === '') throw new Refusal('invalid_argument', `${what} must not be empty.`);
  return text;
}

/** Gives the question's text. A run that was waiting goes back to its usual lease. */
function closeQuestion(turn: Turn, task: Task, call: Call): string {
  const { text = '', asked_by } = task.question ?? {};
  const run = liveRun(task);
  task.question = undefined;
  if (run) renew(turn, task, run);
  summon(turn, task, run?.agent ?? task.assignee ?? asked_by, call);
  return text;
}

/** The owner has had a say, so attempts and budget are counted from here. */
function beginAfresh(turn: Turn, task: Task, agent: string | undefined, call: Call): void {
  moveTo(turn, task, 'todo');
  task.attempts = task.spent = 0;
  task.free_releases = undefined;
  summon(turn, task, agent, call);
}

function summon(turn: Turn, task: Task, agent: string | undefined, call: Call): void {
  if (agent === undefined || task.blocked_by.length > 0) return;
  task.called_back = agent;
  callBack(turn, task, agent, call);
}
