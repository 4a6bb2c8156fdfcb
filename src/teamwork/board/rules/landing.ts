// In a project with `land`, a verified commit is merged into the default branch before its task is done. This is the last
// check, after the owner's review, since a push cannot be taken back.

import type { Settings } from '../../../platform/config/settings.ts';
import { projectSettings } from '../settings.ts';
import type { BoardReader } from '../store/reader.ts';
import type { Task } from '../task.ts';

export function landsCommits(settings: Settings, project = ''): boolean {
  return settings.get(projectSettings).get(project)?.land ?? false;
}

export function commitToLand({ relay }: BoardReader, task: Task): string | undefined {
  return landsCommits(relay.settings, task.project) ? task.verified_commit : undefined;
}

/**
 * A commit of the default branch that holds a parent's work, if all of its project's subtasks that are done have
 * landed. Such a parent has nothing left to merge, so it needs no commit of its own.
 */
export async function landedBySubtasks(board: BoardReader, task: Task): Promise<string | undefined> {
  if (!landsCommits(board.relay.settings, task.project)) return undefined;
  const subtasks = await board.tasks(board.taskQuery.where('parent', '=', task.id));
  const done = subtasks
    .filter(
      ({ parent, status, project }) => parent === task.id && status === 'done' && project === task.project,
    )
    .sort((a, b) => (a.landed?.at ?? 0) - (b.landed?.at ?? 0));
  return done.every(({ landed }) => landed) ? done.at(-1)?.landed?.commit : undefined;
}
