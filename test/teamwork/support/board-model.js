// The board's rules once more, as plainly as they can be put, for the real board to be compared with.
// Each move gives the code of its refusal, or nothing if it is allowed.

import { HOUR, MINUTE } from '../../../src/platform/clock.ts';

const LEASE = 20 * MINUTE;
const isFinished = ({ status }) => status === 'done' || status === 'dropped';

export class BoardModel {
  /** By id: `{status, receipts, parent?, run?, question?, planned?, step?}` and what was asked for. */
  tasks = new Map();

  constructor(clock) {
    this.clock = clock;
  }

  add(id, request) {
    const parent = this.tasks.get(request.parent);
    const isHandedIn = parent?.lastRun?.completed && ['review', 'later'].includes(parent.status);
    if (parent && (isFinished(parent) || isHandedIn)) return 'invalid_argument';
    this.tasks.set(id, { id, ...request, status: 'todo', receipts: [] });
  }

  passTime() {
    const now = this.clock.now();
    for (const task of this.tasks.values()) {
      if (task.run?.until <= now) Object.assign(task, { run: undefined, status: 'todo' });
      if (task.status === 'todo' && task.step?.until <= now) this.#take(task, 'review');
    }
  }

  start(task, run) {
    const waiting = [...this.tasks.values()].filter(
      ({ status, question }) => status === 'review' || (question && status !== 'later'),
    );
    if (task.run?.agent === run.agent && task.run.hasNews) {
      Object.assign(task, { run, lastRun: run });
      return this.#renew(task);
    }
    if (task.run) return 'already_claimed';
    if (task.status !== 'todo') return 'invalid_argument';
    if (((task.step?.until && task.step.agent) || task.assignee || run.agent) !== run.agent)
      return 'forbidden';
    if (waiting.length >= 5 && !task.step?.until && task.priority !== 'urgent') return 'attention_queue_full';
    Object.assign(task, { status: 'doing', run, lastRun: run });
    this.#renew(task);
  }

  progress(task, run) {
    if (task.run !== run) return 'lease_lost';
    run.hasNews = false;
    this.#renew(task);
  }

  ask(task, run, kind) {
    if (task.run !== run) return 'lease_lost';
    if (task.question) return 'invalid_argument';
    run.hasNews = false;
    task.question = { kind, run, at: this.clock.now() };
    if (kind === 'plan') task.planned = false;
    this.#renew(task);
  }

  release(task, run) {
    if (task.run !== run) return 'lease_lost';
    Object.assign(task, { run: undefined, status: 'todo' });
  }

  complete(task, run, { outcome, next_step, artifacts }) {
    if (run.completed) return undefined;
    if (task.run !== run) return 'lease_lost';
    if (task.needs_plan && !task.planned) return 'plan_required';
    if (this.#openSubtasksOf(task).length > 0) return 'invalid_argument';
    run.completed = true;
    task.receipts.push(outcome);
    this.#take(task, task.needs_review || artifacts ? 'review' : 'done');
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
      this.#take(task, task.step ? 'todo' : 'done');
      if (task.step) task.step.until = this.clock.now() + 72 * HOUR;
    } else if (action === 'pause' || action === 'resume') {
      Object.assign(task, { run: undefined, status: action === 'pause' ? 'paused' : 'todo' });
    } else {
      const { status, question } = task;
      this.#take(task, { rework: 'todo', reopen: 'todo', later: 'later', drop: 'dropped' }[action]);
      if (action === 'later' || (status === 'later' && action === 'reopen')) task.question = question;
      if (task.status === 'todo') task.step = undefined;
      if (action === 'drop')
        for (const subtask of this.#openSubtasksOf(task)) if (!subtask.lastRun) this.decide(subtask, 'drop');
    }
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
    run.until = question?.run === run ? question.at + HOUR : this.clock.now() + LEASE;
  }

  #take(task, status) {
    Object.assign(task, { status, run: undefined, question: undefined });
    if (task.step) task.step.until = undefined;
  }
}
