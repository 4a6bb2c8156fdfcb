// The board's rules once more, as plainly as they can be put, for the real board to be compared with.
// Each move gives the code of its refusal, or nothing if it is allowed.

import { HOUR, MINUTE } from '../../../src/platform/clock.ts';

const LEASE = 20 * MINUTE;
const isFinished = ({ status }) => status === 'done' || status === 'dropped';
const isHandedIn = ({ status, lastRun }) => lastRun?.completed && ['review', 'later'].includes(status);

export class BoardModel {
  /** By id: `{status, receipts, parent?, run?, question?, planned?, step?, previous?}` and what was asked for. */
  tasks = new Map();

  constructor(clock) {
    this.clock = clock;
  }

  add(id, request) {
    const parent = this.tasks.get(request.parent);
    if (parent && (isFinished(parent) || isHandedIn(parent))) return 'invalid_argument';
    this.tasks.set(id, { id, ...request, status: 'todo', receipts: [] });
  }

  passTime() {
    const now = this.clock.now();
    for (const task of this.tasks.values()) {
      if (task.run?.until <= now) this.#move(task, 'todo');
      if (task.status === 'todo' && task.step?.until <= now) this.#take(task, 'review');
    }
  }

  start(task, run) {
    const waiting = [...this.tasks.values()].filter(
      ({ status, question }) => status === 'review' || (question && status !== 'later'),
    );
    run.startedAt = this.clock.now();
    if (task.run?.agent === run.agent && task.run.hasNews) {
      Object.assign(task, { run, lastRun: run });
      return this.#renew(task);
    }
    if (task.run) return 'already_claimed';
    if (task.status !== 'todo') return 'invalid_argument';
    if (((task.step?.until && task.step.agent) || task.assignee || run.agent) !== run.agent)
      return 'forbidden';
    if (task.notBefore > this.clock.now()) return 'invalid_argument';
    if (waiting.length >= 5 && !task.step?.until && task.priority !== 'urgent') return 'attention_queue_full';
    this.#move(task, 'doing');
    Object.assign(task, { run, lastRun: run });
    this.#renew(task);
  }

  progress(task, run) {
    if (task.run !== run) return 'lease_lost';
    run.hasNews = run.missedEdit = false;
    this.#renew(task);
  }

  ask(task, run, kind) {
    if (task.run !== run) return 'lease_lost';
    if (task.question) return 'invalid_argument';
    run.hasNews = false;
    task.question = { kind, agent: run.agent, at: this.clock.now() };
    if (kind === 'plan') task.planned = false;
    this.#renew(task);
  }

  release(task, run) {
    if (task.run !== run) return 'lease_lost';
    this.#move(task, 'todo');
  }

  complete(task, run, { outcome, next_step, artifacts }) {
    if (run.completed) return undefined;
    if (task.run !== run) return 'lease_lost';
    if (task.needs_plan && !task.planned) return 'plan_required';
    if (this.#openSubtasksOf(task).length > 0) return 'invalid_argument';
    run.completed = true;
    task.receipts.push(outcome);
    this.#take(task, task.needs_review || artifacts || run.missedEdit ? 'review' : 'done');
    task.step = next_step && { agent: run.agent };
  }

  decide(task, action) {
    if (!this.actionsFor(task).includes(action)) return 'invalid_argument';
    if (['answer', 'approve', 'reject'].includes(action)) {
      task.question = undefined;
      if (action === 'approve') task.planned = true;
      if (task.run) task.run.hasNews = true;
      if (task.run) this.#renew(task);
    } else if (action === 'accept') {
      if (!task.step && this.#openSubtasksOf(task).length > 0) return 'invalid_argument';
      this.#takeReversibly(task, task.step ? 'todo' : 'done');
      if (task.step) task.step.until = this.clock.now() + 72 * HOUR;
      this.#doubtPlanIfEdited(task);
    } else if (action === 'drop') {
      this.#drop(task);
    } else if (action === 'pause' || action === 'resume') {
      this.#move(task, action === 'pause' ? 'paused' : 'todo');
    } else {
      const { status, question } = task;
      this.#take(task, action === 'later' ? 'later' : 'todo');
      if (action === 'later' || (status === 'later' && action === 'reopen')) task.question = question;
      if (task.status === 'todo') task.step = undefined;
      this.#doubtPlanIfEdited(task);
    }
  }

  reword(task) {
    if (isFinished(task)) return 'invalid_argument';
    const wasHandedIn = isHandedIn(task);
    if (task.run || wasHandedIn) task.lastRun.missedEdit = true;
    if (task.step?.until) this.#take(task, 'review');
    if (!wasHandedIn) this.#doubtPlan(task);
  }

  reassign(task, assignee) {
    if (assignee === task.assignee) return undefined;
    if (isFinished(task)) return 'invalid_argument';
    task.assignee = assignee;
    if (task.step) task.step.agent = assignee;
    if (task.run?.agent === assignee) task.run.hasNews = false;
    else if (task.run) this.#move(task, 'todo');
  }

  putOff(task, until) {
    if (isFinished(task)) return 'invalid_argument';
    task.notBefore = until;
    if (task.run) this.#move(task, 'todo');
  }

  cancel(task) {
    if (task.status === 'done') return 'invalid_argument';
    if (task.status !== 'dropped') this.#drop(task);
  }

  undo(task) {
    const { previous } = task;
    if (!previous || previous.withParent) return 'invalid_argument';
    const parent = isFinished(task) && this.tasks.get(task.parent);
    if (parent && (isFinished(parent) || isHandedIn(parent))) return 'invalid_argument';
    if (parent && this.#openSubtasksOf(parent).length === 0 && parent.lastRun?.startedAt > previous.at)
      return 'invalid_argument';
    this.#restore(task);
  }

  #restore(task) {
    const { status, question, step, at } = task.previous;
    if (isFinished(task))
      for (const subtask of this.tasks.values())
        if (subtask.parent === task.id && subtask.previous?.withParent && subtask.previous.at === at)
          this.#restore(subtask);
    this.#move(task, status === 'doing' ? 'todo' : status);
    Object.assign(task, { question, step });
  }

  #drop(task, withParent = false) {
    this.#takeReversibly(task, 'dropped', withParent);
    for (const subtask of this.#openSubtasksOf(task)) if (!subtask.lastRun) this.#drop(subtask, true);
  }

  #doubtPlanIfEdited(task) {
    if (task.status === 'todo' && task.lastRun?.completed && task.lastRun.missedEdit) this.#doubtPlan(task);
  }

  #doubtPlan(task) {
    if (!task.planned) return;
    task.planned = false;
    if (task.question || task.status === 'review') return;
    task.question = { kind: 'plan', agent: task.lastRun.agent, at: this.clock.now() };
    if (task.run) task.run.hasNews = false;
  }

  actionsFor({ status, question, lastRun }) {
    if (isFinished({ status })) return [];
    const byQuestion = { question: ['answer'], plan: ['approve', 'reject'] }[question?.kind] ?? [];
    const byStatus = {
      todo: ['later', 'pause'],
      doing: ['later', 'pause'],
      paused: ['resume', 'later'],
      review: ['accept', 'rework', 'later'],
      later: lastRun?.completed ? ['accept', 'rework'] : [],
    }[status];
    return [...byQuestion, ...byStatus, 'reopen', 'drop'];
  }

  #openSubtasksOf({ id }) {
    return [...this.tasks.values()].filter((task) => task.parent === id && !isFinished(task));
  }

  #renew({ run, question }) {
    const isWaiting = question?.agent === run.agent && question.at >= run.startedAt;
    run.until = isWaiting ? question.at + HOUR : this.clock.now() + LEASE;
  }

  #move(task, status) {
    Object.assign(task, { status, run: undefined, previous: undefined });
  }

  /** Also ends its question, and the approval of its step. */
  #take(task, status) {
    this.#move(task, status);
    task.question = undefined;
    if (task.step) task.step.until = undefined;
  }

  #takeReversibly(task, to, withParent) {
    const { status, question, step } = task;
    const previous = { status, question, step: step && { ...step }, at: this.clock.now(), withParent };
    this.#take(task, to);
    task.previous = previous;
  }
}
