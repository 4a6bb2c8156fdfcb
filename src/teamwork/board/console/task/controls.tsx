// What the owner can do with a task that is not asking for a decision.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { HiddenFields } from '../../../../console/forms.tsx';
import { useMessages } from '../../../../console/language.ts';
import { type OwnerAction, ownerActionsFor } from '../../actions/decide.ts';
import { isNewestOccurrence } from '../../schedules/schedule.ts';
import { isFinished, isHandedIn, type Task } from '../../task.ts';
import { SelectOptions, taskPath } from '../components.tsx';
import { StopScheduleButton } from '../schedules-page.tsx';
import { ActionButton, actionFields, DropButton } from './action-forms.tsx';
import { messages } from './messages.ts';
import { isReviewable } from './pending-decision.tsx';

const BUTTONS = ['undo', 'pause', 'reopen', 'later'] as const satisfies OwnerAction[];

export function TaskControls({ task, agents }: { task: Task; agents: string[] }): JSX.Element | null {
  const t = useMessages(messages);
  // The review card already has Later and Drop buttons.
  const offered = ownerActionsFor(task).filter(
    (action) => !(isReviewable(task) && ['later', 'drop'].includes(action)),
  );
  const repeats = isNewestOccurrence(task);
  if (offered.length === 0 && !repeats) return null;
  return (
    <section id="controls" class="card padded" aria-label={t.decisions}>
      {!isFinished(task) && (
        <p class="actions">
          <a class="button" href={`${taskPath(task.id)}/edit`}>
            {t.edit}
          </a>
          {!isHandedIn(task) && (
            <a class="button" href={`/board/new?parent=${task.id}`}>
              {t.addSubtask}
            </a>
          )}
        </p>
      )}
      {offered.includes('assign') && (
        <form id="assign" method="post" action={taskPath(task.id)}>
          <HiddenFields fields={actionFields(task, 'assign')} />
          <button type="submit">{t.assign}</button>
          <select name="assignee" aria-label={t.assignee}>
            <SelectOptions none={t.anyone} of={agents} chosen={task.assignee} />
          </select>
        </form>
      )}
      {BUTTONS.filter((action) => offered.includes(action)).map((action) => (
        <div id={`control-${action}`}>
          <ActionButton task={task} event={action}>
            {t[action]}
          </ActionButton>
          <small>{t[`${action}Effect`]}</small>
        </div>
      ))}
      {offered.includes('drop') && <DropButton task={task} />}
      {repeats && <StopScheduleButton task={task} />}
    </section>
  );
}
