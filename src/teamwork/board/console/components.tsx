// The components that the board's pages share.

import { type Child, useContext } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Heading, Tabs, type Tone, UserText } from '../../../console/components.tsx';
import { RenderTimeContext, Time } from '../../../console/time.tsx';
import { formatCount } from '../../../platform/messages.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { TaskStatus } from '../fields.ts';
import type { TaskSummary } from '../results.ts';
import type { Task } from '../task.ts';
import { countWaiting, formatCappedCount, usesWorkers } from './queries.ts';

/** A label and a colour for each state. */
export type StateLabels<State extends string> = Record<State, [name: string, tone: Tone]>;

export const STATUS_LABELS: StateLabels<TaskStatus> = {
  todo: ['To do', 'calm'],
  needs_revision: ['Needs revision', 'bad'],
  doing: ['Doing', 'good'],
  verifying: ['Verifying', 'good'],
  paused: ['Paused', 'warn'],
  review: ['In review', 'warn'],
  later: ['Later', 'calm'],
  done: ['Done', 'good'],
  dropped: ['Dropped', 'calm'],
};

export function StateBadge({ is: [name, tone] }: { is: [string, Tone] }): JSX.Element {
  return <Badge tone={tone}>{name}</Badge>;
}

export function taskPath(id: string): string {
  return `/board/${encodeURIComponent(id)}`;
}

export function TaskLink({ task }: { task: Pick<Task, 'id' | 'title'> }): JSX.Element {
  return (
    <a href={taskPath(task.id)}>
      <UserText text={task.title} />
    </a>
  );
}

/** User-written text of any length, with its line breaks kept. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <div class="body">
      <UserText text={text} />
    </div>
  );
}

/** What a command printed. */
export function CommandOutput({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? <pre class="output">{text}</pre> : null;
}

/** Leaves out each fact that has no value. */
export function FactList({ of: facts }: { of: Record<string, Child> }): JSX.Element | null {
  const known = Object.entries(facts).filter(([, value]) => value || value === 0);
  if (known.length === 0) return null;
  return (
    <dl class="facts">
      {known.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** To the cent, or to three significant digits if that is finer, so that no cost is rounded to zero. */
export function formatUsd(usd: number): string {
  const maximumFractionDigits = Math.min(6, Math.max(2, 2 - Math.floor(Math.log10(usd))));
  return usd.toLocaleString('en', { style: 'currency', currency: 'USD', maximumFractionDigits });
}

/** Leaves out the empty parts, and puts a dot between the others. */
export function joinWithDots(...parts: Child[]): Child[] {
  return parts.filter(Boolean).flatMap((part, index) => (index > 0 ? [' · ', part] : [part]));
}

/** The agents that can start a task. */
export async function listAssignees(db: Db): Promise<string[]> {
  const enabled = db.selectFrom('agents').select(['name', 'toolsets']).where('disabled_at', 'is', null);
  const agents = await enabled.orderBy('name').execute();
  return agents.filter(({ toolsets }) => toolsets.split(',').includes('board')).map(({ name }) => name);
}

/** A select's options. The chosen one is among them, even if it would no longer be offered. */
export function SelectOptions({ none, of: names, chosen }: { none: string; of: string[]; chosen?: string }) {
  return (
    <>
      <option value="">{none}</option>
      {Array.from(new Set(chosen ? [...names, chosen] : names), (name) => (
        <option selected={name === chosen}>{name}</option>
      ))}
    </>
  );
}

const WAITING_LABELS = { answer: 'Asks you', plan_approval: 'Has a plan for you' };

/** A task in a list: its title, who has it, and its badges. */
export function TaskTile({ task, withStatus }: { task: TaskSummary; withStatus?: boolean }): JSX.Element {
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
          {joinWithDots(
            held_by ?? (assignee ? `for ${assignee}` : `by ${created_by}`),
            <Time at={updated_at} />,
          )}
        </small>
        <span class="badges">
          {withStatus && <StateBadge is={STATUS_LABELS[status]} />}
          <TaskBadges task={task} />
        </span>
      </a>
    </li>
  );
}

export function TaskBadges({ task }: { task: TaskSummary }): JSX.Element | null {
  const { now } = useContext(RenderTimeContext);
  const { status, priority, due_at, waiting_for, stalled, blocked_by, open_subtasks } = task;
  const superseded = task.superseded_by ? <Badge tone="warn">Superseded</Badge> : null;
  if (status === 'done' || status === 'dropped') return superseded;
  return (
    <>
      {superseded}
      {waiting_for && waiting_for !== 'review' && <Badge tone="warn">{WAITING_LABELS[waiting_for]}</Badge>}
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

const PAGE_LEADS = {
  '/board': 'Who holds what.',
  '/board/inbox': 'What waits for you.',
  '/board/workers': 'Machines and costs.',
};

/** The heading and tabs of the board's three pages. */
export async function boardHeading(db: Db, current: keyof typeof PAGE_LEADS): Promise<JSX.Element> {
  const waiting = await countWaiting(db);
  const tabs: [string, Child][] = [
    ['/board', 'Tasks'],
    ['/board/inbox', <>Inbox {waiting > 0 && <b class="count">{formatCappedCount(waiting)}</b>}</>],
  ];
  if (current === '/board/workers' || (await usesWorkers(db))) tabs.push(['/board/workers', 'Workers']);
  return (
    <>
      <Heading title="Board" lead={PAGE_LEADS[current]}>
        <a class="button" href="/board/new" aria-keyshortcuts="c">
          Add a task
        </a>
      </Heading>
      <Tabs label="Board" current={current} tabs={tabs} />
    </>
  );
}
