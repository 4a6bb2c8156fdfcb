// A task in a list: its title, who has it, and whatever is out of the ordinary.

import { useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, formatCount, UserText } from '../../../console/components.tsx';
import { RenderTimeContext, Time } from '../../../console/time.tsx';
import type { TaskSummary } from '../results.ts';
import { dotted, STATUS, State, taskPath } from './parts.tsx';

const WAITING = { answer: 'Asks you', plan_approval: 'Has a plan for you' };

export function Tile({ task, withStatus }: { task: TaskSummary; withStatus?: boolean }): JSX.Element {
  const { id, title, status, held_by, assignee, created_by, note, updated_at } = task;
  return (
    <li id={id}>
      <a class="card tile" href={taskPath(id)} data-row>
        <b>
          <UserText text={title} />
        </b>
        {held_by && note && (
          <p>
            <UserText text={note} />
          </p>
        )}
        <small>
          {dotted(held_by ?? (assignee ? `for ${assignee}` : `by ${created_by}`), <Time at={updated_at} />)}
        </small>
        <span class="marks">
          {withStatus && <State is={STATUS[status]} />}
          <Marks task={task} />
        </span>
      </a>
    </li>
  );
}

export function Marks({ task }: { task: TaskSummary }): JSX.Element | null {
  const { now } = useContext(RenderTimeContext);
  const { status, priority, due_at, waiting_for, stalled, blocked_by, open_subtasks } = task;
  const superseded = task.superseded_by ? <Badge tone="warn">Superseded</Badge> : null;
  if (status === 'done' || status === 'dropped') return superseded;
  return (
    <>
      {superseded}
      {waiting_for && waiting_for !== 'review' && <Badge tone="warn">{WAITING[waiting_for]}</Badge>}
      {stalled && <Badge tone="bad">Stalled</Badge>}
      {priority === 'urgent' && <Badge tone="bad">Urgent</Badge>}
      {priority === 'high' && <Badge tone="warn">High priority</Badge>}
      {due_at &&
        (Date.parse(due_at) <= now ? (
          <Badge tone="bad">Overdue</Badge>
        ) : (
          <Badge>
            Due <Time at={due_at} />
          </Badge>
        ))}
      {blocked_by && <Badge>Waits for {formatCount(blocked_by.length, 'task')}</Badge>}
      {open_subtasks && <Badge>{formatCount(open_subtasks, 'open subtask')}</Badge>}
    </>
  );
}
