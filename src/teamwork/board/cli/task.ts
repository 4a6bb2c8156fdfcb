// `waxbell task`. The owner's commands open the home's database. An agent's commands call the relay with its key.

import type { Command } from 'commander';
import { defineToolCommand } from '../../../cli/tool-command.ts';
import { defineWorkerCommands } from '../../delegation/cli/task-commands.ts';
import * as tools from '../tools.ts';
import { defineOwnerCommands } from './task-owner.ts';
import {
  describeBoard,
  describeLease,
  describeRecord,
  describeSearch,
  describeStart,
  describeTask,
  describeWork,
} from './task-text.ts';

export function define(task: Command): void {
  defineOwnerCommands(task.commandsGroup("The owner's commands, on the home:"));
  defineWorkerCommands(task);

  task.commandsGroup("An agent's commands, after waxbell login:");
  defineToolCommand(task.command('create [title] [description]'), tools.createTask, describeTask);
  defineToolCommand(task.command('update [id]'), tools.updateTask, describeTask);
  defineToolCommand(task.command('work'), tools.getMyWork, describeWork);
  defineToolCommand(task.command('start [id]'), tools.startTask, describeStart);
  defineToolCommand(task.command('progress [id] [note]'), tools.reportProgress, describeLease);
  defineToolCommand(task.command('ask [id] [question] [options...]'), tools.requestInput, describeTask);
  defineToolCommand(task.command('plan [id] [plan]'), tools.submitPlan, describeTask);
  defineToolCommand(task.command('complete [id] [outcome]'), tools.completeTask, describeTask);
  defineToolCommand(task.command('release [id] [note]'), tools.releaseTask, describeTask);
  defineToolCommand(task.command('get [id]'), tools.getTask, describeRecord);
  defineToolCommand(task.command('search [query]'), tools.searchTasks, describeSearch);
  defineToolCommand(task.command('state'), tools.getBoardState, describeBoard);
}
