// The owner's subcommands of `waxbell task`. They import the relay's code only when they run, so that an agent's
// subcommands need neither that code nor a home folder.

import type { Command } from 'commander';
import type { z } from 'zod';
import { flagParser } from '../../../cli/flag-values.ts';
import { withRelay } from '../../../cli/open-home.ts';
import { addToolFlags } from '../../../cli/tool-command.ts';
import { wholeNumber } from '../../../platform/config/schema.ts';
import { createArgumentParser } from '../../../platform/tools/arguments.ts';
import type { OwnerAction, OwnerDecision } from '../actions/decide.ts';
import { createTask, getTask, searchTasks, updateTask } from '../tools.ts';
import {
  describeInbox,
  describeOwnerTask,
  describeSchedules,
  describeSearch,
  describeTask,
} from './task-text.ts';

/** For each action: its arguments after the task's id, and its help text. */
const DECISIONS: Record<OwnerAction, [positionals: string, description: string]> = {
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
  undo: ['', 'Take back an accept, a drop or a cancel, if nothing has followed from it'],
};

export function defineOwnerCommands(task: Command): void {
  const inbox = task.command('inbox').description('Show what waits for you, oldest first');
  inbox.addHelpText('after', '\nJSON: {attention, tasks, tampered}');
  inbox.action(() =>
    withRelay(inbox, async (relay, terminal) => {
      const { readOwnerInbox } = await import('../views/owner.ts');
      const waiting = await readOwnerInbox(relay);
      const tasks = waiting.tasks.map(({ record }) => record);
      terminal.show({ ...waiting, tasks }, describeInbox(waiting, terminal));
    }),
  );

  const list = task.command('list [query]').description('List tasks, newest first');
  const filters = addToolFlags(list, searchTasks.input);
  list.addHelpText('after', '\nJSON: as search_tasks');
  list.action(() =>
    withRelay(list, async (relay, terminal) => {
      const { handleSearchTasks } = await import('../views/search.ts');
      const page = await handleSearchTasks(relay, createArgumentParser(searchTasks.input)(filters()));
      terminal.show(page, describeSearch(page));
    }),
  );

  const show = task.command('show <id>').description('Show a task with its receipts, runs and history');
  show.addHelpText('after', '\nJSON: as get_task, with every note');
  show.action(() =>
    withRelay(show, async (relay, terminal) => {
      const { readOwnerTask } = await import('../views/owner.ts');
      const { id } = createArgumentParser(getTask.input)({ id: show.args[0] });
      const shown = await readOwnerTask(relay, id);
      terminal.show(shown.record, describeOwnerTask(shown, terminal));
    }),
  );

  const add = task.command('add [title] [description]').description('Put a task of your own on the board');
  const request = addToolFlags(add, createTask.input);
  add.action(() =>
    withRelay(add, async (relay, terminal) => {
      const { handleCreateTask } = await import('../actions/create.ts');
      const added = await handleCreateTask(relay, createArgumentParser(createTask.input)(request()));
      terminal.show(added, describeTask(added));
    }),
  );

  defineUpdate(
    task.command('edit [id]').description('Edit or reassign a task'),
    updateTask.input.omit({ cancel: true }),
  );
  defineUpdate(
    task.command('comment [id] [comment]').description('Comment on a task'),
    updateTask.input.pick({ id: true, comment: true, redact: true }),
  );
  for (const action of Object.keys(DECISIONS) as OwnerAction[]) defineDecision(task, action);
  defineScheduleCommands(task);
}

function defineUpdate(command: Command, input: z.ZodObject): void {
  const given = addToolFlags(command, input);
  command.action(() =>
    withRelay(command, async (relay, terminal) => {
      const { handleUpdateTask } = await import('../actions/update.ts');
      const updated = await handleUpdateTask(relay, createArgumentParser(updateTask.input)(given()));
      terminal.show(updated, describeTask(updated));
    }),
  );
}

function defineScheduleCommands(task: Command): void {
  const list = task.command('schedules').description('List the tasks that repeat');
  list.addHelpText('after', '\nJSON: {schedules}, each as its newest task, with next_at');
  list.action(() =>
    withRelay(list, async (relay, terminal) => {
      const schedules = await (await import('../schedules/manage.ts')).listSchedules(relay);
      terminal.show({ schedules }, describeSchedules(schedules));
    }),
  );

  const stop = task.command('stop <id>').description('Stop the schedule that a task belongs to');
  stop.action(() =>
    withRelay(stop, async (relay, terminal) => {
      const { id } = createArgumentParser(getTask.input)({ id: stop.args[0] });
      const stopped = await (await import('../schedules/manage.ts')).endSchedule(relay, id);
      terminal.show(stopped, `The schedule is stopped. ${id} is ${stopped.status}.`);
    }),
  );
}

function defineDecision(task: Command, action: OwnerAction): void {
  const [positionals, description] = DECISIONS[action];
  const command = task.command(`${action} <id> ${positionals}`.trim()).description(description);
  if (action === 'accept') command.option('--without-step', 'close the task, and approve no next step');
  if (positionals !== '' && action !== 'assign')
    command.option('--redact', 'remove secrets instead of refusing');
  if (['answer', 'approve', 'reject', 'accept', 'rework'].includes(action))
    command.option(
      '--revision <number>',
      'decide only if nothing has been put to you or decided since this was shown',
      flagParser(wholeNumber(0)),
    );

  command.action(() =>
    withRelay(command, async (relay, terminal) => {
      const { decideTask } = await import('../actions/decide.ts');
      const [id, value] = command.processedArgs;
      const { withoutStep: without_step, revision, redact } = command.opts();
      const decision: OwnerDecision = {
        action,
        without_step,
        revision,
        redact,
        [action === 'assign' ? 'assignee' : 'text']: value,
      };
      const decided = await decideTask(relay, id, decision);
      terminal.show(decided, describeTask(decided));
    }),
  );
}
