// Random moves by two agents, the owner and the clock, made on the real board and on a model of it.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HOUR, iso, MINUTE } from '../../../src/platform/clock.ts';
import { Refusal } from '../../../src/platform/errors.ts';
import { handleCreateTask } from '../../../src/teamwork/board/actions/create.ts';
import { handleUpdateTask } from '../../../src/teamwork/board/actions/update.ts';
import { runTool, startBoard } from '../support/board.js';
import { BoardModel } from '../support/board-model.js';

const ACTIONS = [
  'answer',
  'approve',
  'reject',
  'accept',
  'rework',
  'later',
  'drop',
  'reopen',
  'pause',
  'resume',
];
const WAITS = [MINUTE, 20 * MINUTE - 1, 20 * MINUTE, 40 * MINUTE, HOUR, 72 * HOUR, 72 * HOUR];
const WEIGHTS = {
  onward: 24,
  start: 3,
  progress: 1,
  ask: 1,
  plan: 1,
  release: 1,
  complete: 2,
  decide: 3,
  wait: 3,
  split: 1,
  edit: 3,
  cancel: 1,
  undo: 2,
};

const request = fc.record({
  needs_review: fc.constantFrom(true, true, false),
  needs_plan: fc.constantFrom(false, false, true),
  assignee: fc.constantFrom(undefined, undefined, 'grok'),
  priority: fc.constantFrom(undefined, undefined, undefined, 'urgent'),
});
const move = fc.record({
  kind: fc.oneof(
    ...Object.entries(WEIGHTS).map(([kind, weight]) => ({ weight, arbitrary: fc.constant(kind) })),
  ),
  task: fc.nat(999),
  agent: fc.constantFrom('grok', 'muse'),
  /** Picks among whatever else the move can vary in. */
  dice: fc.nat(999),
});
const game = fc.tuple(
  fc.array(request, { minLength: 7, maxLength: 7 }),
  fc.array(move, { minLength: 160, maxLength: 160 }),
);

test('no task has two holders, none is stuck or done before its subtasks, and no receipt is lost', async () => {
  const { relay, owner } = await startBoard();
  // With no chores, the moves themselves must apply the timeouts.
  await relay.stopServe();
  const met = new Set();
  await fc.assert(
    fc.asyncProperty(fc.noBias(game), ([requests, moves]) =>
      new Table(relay, owner, met).play(requests, moves),
    ),
    { seed: 1200, numRuns: 5, endOnFailure: true },
  );

  const refusals = [
    'already_claimed',
    'attention_queue_full',
    'forbidden',
    'invalid_argument',
    'lease_lost',
    'plan_required',
  ];
  const statuses = ['todo', 'doing', 'review', 'later', 'done', 'dropped', 'paused'];
  const wanted = [
    ...refusals,
    ...statuses,
    ...ACTIONS,
    'approval_expired',
    'subtasks_finished',
    'parent_dropped',
    'parent_restored',
    'commented',
    'cancelled',
    'not_before_reached',
    'withdrawn by an edit',
    'review after an edit',
    'taken up',
    'undo of done',
    'undo of dropped',
    'undo of todo',
  ];
  expect(wanted.filter((each) => !met.has(each))).toEqual([]);
});

class Table {
  static #approvedSteps = 0;
  /** By task: every run that it has had. */
  #runs = new Map();
  #moves = 0;

  constructor(relay, owner, met) {
    Object.assign(this, { relay, owner, met, model: new BoardModel(relay.clock) });
  }

  async play(requests, moves) {
    for (const each of requests) await this.add(each);
    const tasks = () => [...this.model.tasks.values()];
    for (const [index, each] of moves.entries()) {
      const task = tasks()[each.task % tasks().length];
      await this[each.kind](task, { ...each, ownerAway: index < moves.length / 3 });
      await this.compare(task);
    }
    // Subtasks are newer than their parents, and must end first.
    for (const task of tasks().reverse()) await this.clearFromInbox(task);
    for (const task of tasks().reverse()) await this.driveToTheEnd(task);
  }

  async add(request) {
    let id;
    const creating = handleCreateTask(this.relay.owner, { title: 'A', ...request }).then(
      (task) => ({ id } = task),
    );
    if (await this.both(creating, () => this.model.add(id, request))) this.#runs.set(id, []);
  }

  async split(task, { dice }) {
    await this.add({ parent: task.id });
    if (dice % 2 === 0) await this.decide(task, { action: 'drop', dice: dice >> 1 });
  }

  /** Makes a move on both boards, and gives its result if both allow it. */
  async both(real, modelled) {
    this.model.passTime();
    const result = await real.catch((error) => (error instanceof Refusal ? error : Promise.reject(error)));
    const code = result instanceof Refusal ? result.code : undefined;
    expect(code).toBe(modelled());
    this.met.add(code);
    return code ? undefined : result;
  }

  call(tool, agent, args) {
    return runTool(this.relay, tool, args, {
      agent,
      toolsets: ['board'],
      keyId: `${agent} ${this.#moves++}`,
    });
  }

  async start(task, { agent }) {
    const [run, wasHeld] = [{ agent }, task.status === 'doing' && task.run.until > this.relay.clock.now()];
    const started = await this.both(this.call('start_task', agent, task), () => this.model.start(task, run));
    if (!started) return;
    if (wasHeld) this.met.add('taken up');
    run.lease = { id: task.id, run_id: started.run_id, lease_token: started.lease_token };
    this.#runs.get(task.id).push(run);
  }

  /** Mostly by the task's latest run, and sometimes by an earlier one. */
  async write(task, { dice }, tool, args, modelled) {
    const runs = this.#runs.get(task.id);
    const run = runs.at(dice % 5 === 0 ? -2 : -1);
    if (run) await this.both(this.call(tool, run.agent, { ...run.lease, ...args }), () => modelled(run));
  }

  progress = (task, move) =>
    this.write(task, move, 'report_progress', {}, (run) => this.model.progress(task, run));
  release = (task, move) =>
    this.write(task, move, 'release_task', {}, (run) => this.model.release(task, run));
  ask = (task, move) =>
    this.write(task, move, 'request_input', { question: `${this.#moves}?` }, (run) =>
      this.model.ask(task, run, 'question'),
    );
  plan = (task, move) =>
    this.write(task, move, 'submit_plan', { plan: `Plan ${this.#moves}` }, (run) =>
      this.model.ask(task, run, 'plan'),
    );

  complete(task, move) {
    const receipt = {
      outcome: `Outcome ${this.#moves}`,
      next_step: move.dice % 2 === 0 ? 'More.' : undefined,
      artifacts:
        move.dice % 3 === 0 ? [{ kind: 'url', uri: 'https://example.com', http_status: 500 }] : undefined,
    };
    return this.write(task, move, 'complete_task', receipt, (run) => this.model.complete(task, run, receipt));
  }

  async decide(task, { dice, action = ACTIONS[dice % ACTIONS.length] }) {
    const deciding = this.owner(task.id, action, { text: 'Yes.' });
    if (!(await this.both(deciding, () => this.model.decide(task, action)))) return;
    this.met.add(action);
    // A blind move seldom finds an approved step to void, a run to take up, or a decision to take back.
    if (dice === undefined) return;
    if (action === 'accept' && task.step?.until) await this.afterStepApproved(task);
    else if (task.run?.hasNews && dice % 2 === 0) await this.start(task, task.run);
    else if (dice % 4 === 0) await this.undo(task);
  }

  afterStepApproved(task) {
    const sequels = [
      () => this.relay.clock.advance(72 * HOUR),
      () => this.edit(task, { dice: 0 }),
      () => this.undo(task),
      () => {},
    ];
    return sequels[Table.#approvedSteps++ % sequels.length]();
  }

  async undo(task) {
    const { status } = task;
    if (await this.both(this.owner(task.id, 'undo'), () => this.model.undo(task)))
      this.met.add(`undo of ${status}`);
  }

  update(task, change, modelled) {
    return this.both(handleUpdateTask(this.relay.owner, { id: task.id, ...change }), modelled);
  }

  cancel = (task) => this.update(task, { cancel: true }, () => this.model.cancel(task));

  /** The owner wrote every task, so an agent can only comment. */
  async edit(task, { agent, dice }) {
    const [words, until] = [`Words ${this.#moves}`, this.relay.clock.now() + 30 * MINUTE + this.#moves];
    const byAgent = (change, code) =>
      this.both(this.call('update_task', agent, { id: task.id, ...change }), () => code);
    const reword = () => this.update(task, { title: words }, () => this.model.reword(task));
    const edits = [
      reword,
      reword,
      () => this.update(task, { assignee: agent }, () => this.model.reassign(task, agent)),
      () => this.update(task, { not_before: iso(until) }, () => this.model.putOff(task, until)),
      () => byAgent({ comment: words }),
      () => byAgent({ title: words }, 'forbidden'),
    ];
    this.model.passTime();
    const { status } = task;
    await edits[dice % edits.length]();
    if (status === 'doing' && task.status === 'todo') this.met.add('withdrawn by an edit');
  }

  /** A move that suits the task, since blind ones seldom get far. The owner is slow to make any. */
  async onward(task, move) {
    const pick = (choices) => choices[(move.dice >> 3) % choices.length];
    if (task.status === 'todo' && !task.question) return this.start(task, move);
    if (task.status === 'doing' && !task.question)
      return this[pick(['ask', 'plan', 'edit', 'complete', 'complete', 'complete'])](task, move);
    const actions = this.model
      .actionsFor(task)
      .slice(0, task.question?.kind === 'question' || task.status === 'paused' ? 1 : 2);
    // In the first third of a game the owner is away, and the inbox fills.
    if (move.dice % 3 === 0 && !move.ownerAway)
      await this.decide(task, { ...move, action: task.status === 'later' ? 'reopen' : pick(actions) });
  }

  wait(_, { dice }) {
    this.relay.clock.advance(WAITS[dice % WAITS.length]);
  }

  async compare(task) {
    this.model.passTime();
    const real = await this.call('get_task', 'operator', task);
    expect({
      status: real.status,
      holders: real.runs.filter(({ ended_at }) => !ended_at).map(({ agent }) => agent),
      until: real.lease_expires_at && Date.parse(real.lease_expires_at),
      question: real.question?.kind,
      planned: real.approved_plan !== undefined,
      receipts: real.receipts.map(({ outcome }) => outcome),
    }).toEqual({
      status: task.status,
      holders: task.run ? [task.run.agent] : [],
      until: task.run?.until,
      question: task.question?.kind,
      planned: Boolean(task.planned),
      receipts: task.receipts,
    });
    this.met.add(real.status).add(real.review_reason);
    if (real.review_reason === 'edited') this.met.add('review after an edit');
    for (const { event } of real.history) this.met.add(event);
  }

  /** Every agent has gone. The owner deals only with what the board shows as waiting, or put aside. */
  async clearFromInbox(task) {
    this.relay.clock.advance(HOUR);
    for (let round = 0; round < 3; round++) {
      const { status, waiting_for } = await this.call('get_task', 'operator', task);
      const action =
        { answer: 'answer', plan_approval: 'approve', review: 'accept' }[waiting_for] ??
        { later: 'reopen', paused: 'resume' }[status];
      if (action) await this.decide(task, { action });
    }
  }

  /** Some agent finds the task through get_my_work, and takes it to `done`. */
  async driveToTheEnd(task) {
    await this.clearFromInbox(task);
    for (const agent of ['grok', 'muse']) {
      const { assigned, available } = await this.call('get_my_work', agent);
      if (![...assigned, ...available].some(({ id }) => id === task.id)) continue;
      await this.start(task, { agent });
      await this.plan(task, { dice: 1 });
      await this.decide(task, { action: 'approve' });
      await this.complete(task, { dice: 1 });
      await this.clearFromInbox(task);
    }
    await this.compare(task);
    expect(['done', 'dropped']).toContain(task.status);
  }
}
