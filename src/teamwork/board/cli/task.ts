// `waxbell task`. The owner's commands work on the home; an agent's call the relay with its key.

import type { Command } from 'commander';
import { toolCommand } from '../../../cli/tool-command.ts';
import * as tools from '../tools.ts';
import { defineOwners } from './task-owner.ts';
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
  defineOwners(task.commandsGroup("The owner's commands, on the home:"));

  task.commandsGroup("An agent's commands, by WAXBELL_URL and WAXBELL_KEY:");
  toolCommand(task.command('create [title] [description]'), tools.createTask, describeTask);
  toolCommand(task.command('work'), tools.getMyWork, describeWork);
  toolCommand(task.command('start [id]'), tools.startTask, describeStart);
  toolCommand(task.command('progress [id] [note]'), tools.reportProgress, describeLease);
  toolCommand(task.command('ask [id] [question] [options...]'), tools.requestInput, describeTask);
  toolCommand(task.command('plan [id] [plan]'), tools.submitPlan, describeTask);
  toolCommand(task.command('complete [id] [outcome]'), tools.completeTask, describeTask);
  toolCommand(task.command('release [id] [note]'), tools.releaseTask, describeTask);
  toolCommand(task.command('get [id]'), tools.getTask, describeRecord);
  toolCommand(task.command('search [query]'), tools.searchTasks, describeSearch);
  toolCommand(task.command('state'), tools.getBoardState, describeBoard);
}
