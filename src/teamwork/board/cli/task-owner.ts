// The owner's side of `waxbell task`: seeing the board, and deciding. The relay's code is loaded only
// when one of these runs, so that an agent's commands need neither it nor a home.

import { type Command, Option } from 'commander';
import { flagParser, parseTimeFlag } from '../../../cli/flag-values.ts';
import type { Terminal } from '../../../cli/terminal.ts';
import { addToolFlags } from '../../../cli/tool-command.ts';
import { wholeNumber } from '../../../platform/config/schema.ts';
import type { Relay } from '../../../platform/context.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import type { OwnerAction, OwnerDecision } from '../actions/decide.ts';
import { createTask, getTask, searchTasks } from '../tools.ts';
import { describeCosts, describeWorkers } from './run-text.ts';
import { describeInbox, describeRecord, describeSearch, describeTask } from './task-text.ts';

type Board = typeof import('../owner.ts');

/** By action: what follows the task's id, and what it does. */
const DECISIONS: Record<OwnerAction, [places: string, description: string]> = {
  answer: ['<answer>', "Answer a task's question"],
  approve: ['', "Approve a task's plan"],
  reject: ['<note>', "Reject a task's plan"],
  accept: [
    '',
    'Accept a task in review. If its receipt has a next step, that approves the step alone for 72 hours',
  ],
  rework: ['<note>', 'Send a task in review back'],
  later: ['', 'Put a task aside'],
  drop: ['[note]', 'Give a task up for good, with the subtasks that nobody has begun'],
  reopen: ['', 'Take an unfinished task back to todo, from whoever holds it'],
  assign: ['[name]', 'Assign a task to an agent, or with no name to anyone'],
  pause: ['', 'Stop work on a task, at no cost of an attempt'],
  resume: ['', 'Let a paused task go on'],
};

export function defineOwnerCommands(task: Command): void {
  const inbox = task.command('inbox').description('Show what waits for you, oldest first');
  onBoard(inbox, async ({ readOwnerInbox }, relay, terminal) => {
    const waiting = await readOwnerInbox(relay);
    terminal.show(waiting, describeInbox(waiting, terminal));
  });

  const list = task.command('list [query]').description('List tasks, newest first');
  const filters = addToolFlags(list, searchTasks.input);
  onBoard(list, async ({ handleSearchTasks }, relay, terminal) => {
    const page = await handleSearchTasks(relay, createArgumentParser(searchTasks.input)(filters()));
    terminal.show(page, describeSearch(page));
  });

  const show = task.command('show <id>').description('Show a task with its receipts, runs and history');
  onBoard(show, async ({ handleGetTask }, relay, terminal) => {
    const record = await handleGetTask(relay, createArgumentParser(getTask.input)({ id: show.args[0] }), {
      agent: OPERATOR,
    });
    terminal.show(record, describeRecord(record, terminal));
  });

  const add = task.command('add [title] [description]').description('Put a task of your own on the board');
  const request = addToolFlags(add, createTask.input);
  onBoard(add, async ({ handleCreateTask }, relay, terminal) => {
    const added = await handleCreateTask(relay, createArgumentParser(createTask.input)(request()));
    terminal.show(added, describeTask(added));
  });

  for (const action of Object.keys(DECISIONS) as OwnerAction[]) defineDecision(task, action);

  const workers = task.command('workers').description('List the workers heard from in the last day');
  onBoard(workers, async ({ readBoard, listWorkers }, relay, terminal) => {
    const listed = await readBoard(relay, listWorkers);
    terminal.show({ workers: listed }, describeWorkers(listed));
  });

  const costs = task
    .command('costs')
    .description('Show what workers have cost')
    .addOption(new Option('--by <what>', 'what to total by').choices(['day', 'model', 'task']).default('day'))
    .option(
      '--since <time>',
      'from the UTC day of an ISO 8601 time, or of a duration ago such as 7d',
      parseTimeFlag,
    )
    .option('--limit <rows>', 'at most this many rows', flagParser(wholeNumber(1, 100_000)), 100);
  onBoard(costs, async ({ readBoard, costTotals }, relay, terminal) => {
    const { by, since, limit } = costs.opts();
    const totals = await readBoard(relay, (reading) => costTotals(reading, by, { since, limit }));
    terminal.show({ by, totals }, describeCosts(by, totals, since));
  });
}

function defineDecision(task: Command, action: OwnerAction): void {
  const [places, description] = DECISIONS[action];
  const command = task.command(`${action} <id> ${places}`.trim()).description(description);
  if (action === 'accept') command.option('--without-step', 'close the task, and approve no next step');
  if (places !== '' && action !== 'assign') command.option('--redact', 'remove secrets instead of refusing');
  if (['answer', 'approve', 'reject', 'accept', 'rework'].includes(action))
    command.option(
      '--revision <number>',
      'decide only if nothing has been put to you or decided since this was shown',
      flagParser(wholeNumber(0)),
    );

  onBoard(command, async ({ decideTask }, relay, terminal) => {
    const [id, words] = command.processedArgs;
    const { withoutStep: without_step, revision, redact } = command.opts();
    const decision: OwnerDecision = {
      action,
      without_step,
      revision,
      redact,
      [action === 'assign' ? 'assignee' : 'text']: words,
    };
    const decided = await decideTask(relay, id, decision);
    terminal.show(decided, describeTask(decided));
  });
}

function onBoard(
  command: Command,
  work: (board: Board, relay: Relay, terminal: Terminal) => Promise<void>,
): void {
  command.action(async () => {
    const [{ withRelay }, board] = await Promise.all([
      import('../../../cli/session.ts'),
      import('../owner.ts'),
    ]);
    await withRelay(command, (relay, terminal) => work(board, relay, terminal));
  });
}
