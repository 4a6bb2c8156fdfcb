// What the owner can do to a task unasked.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { HiddenFields } from '../../../console/forms.tsx';
import { type OwnerAction, ownerActionsFor } from '../actions/decide.ts';
import { isFinished, isHandedIn, type Task } from '../task.ts';
import { Choice, Drop, fieldsFor } from './choices.tsx';
import { isReviewable } from './matter.tsx';
import { Options, taskPath } from './parts.tsx';

const BUTTONS: [OwnerAction, label: string, effect: string][] = [
  ['resume', 'Resume', 'Its agent can go on.'],
  ['pause', 'Pause', 'Stops the work, and costs no attempt.'],
  ['reopen', 'Reopen', 'Ends any claim, and starts afresh.'],
  ['later', 'Later', 'Nobody can start it until you reopen it.'],
];

export function Controls({ task, agents }: { task: Task; agents: string[] }): JSX.Element | null {
  if (isFinished(task)) return null;
  // A review has its own Later and Drop.
  const offered = ownerActionsFor(task).filter(
    (action) => !(isReviewable(task) && ['later', 'drop'].includes(action)),
  );
  return (
    <section id="controls" class="card padded" aria-label="Decisions">
      {offered.includes('assign') && (
        <form id="assign" method="post" action={taskPath(task.id)}>
          <HiddenFields fields={fieldsFor(task, 'assign')} />
          <button type="submit">Assign</button>
          <select name="assignee" aria-label="Assignee">
            <Options none="Anyone" of={agents} chosen={task.assignee} />
          </select>
        </form>
      )}
      {BUTTONS.filter(([action]) => offered.includes(action)).map(([action, label, effect]) => (
        <div id={`control-${action}`}>
          <Choice task={task} action={action}>
            {label}
          </Choice>
          <small>{effect}</small>
        </div>
      ))}
      {offered.includes('drop') && <Drop task={task} />}
      {!isHandedIn(task) && <a href={`/board/new?parent=${task.id}`}>Add a subtask</a>}
    </section>
  );
}
