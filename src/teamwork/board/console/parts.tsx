// The small parts that the board's pages share.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, type Tone, UserText } from '../../../console/components.tsx';
import type { Db } from '../../../platform/store/store.ts';
import type { TaskStatus } from '../fields.ts';
import type { Task } from '../task.ts';

/** What each state of something is called, and its colour. */
export type Names<State extends string> = Record<State, [name: string, tone: Tone]>;

export const STATUS: Names<TaskStatus> = {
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

export function State({ is: [name, tone] }: { is: [string, Tone] }): JSX.Element {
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

/** Someone's text of any length, with its line breaks. */
export function Prose({ text }: { text: string }): JSX.Element {
  return (
    <div class="body">
      <UserText text={text} />
    </div>
  );
}

/** What a command printed. */
export function Output({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? <pre class="output">{text}</pre> : null;
}

/** Leaves out each fact that has no value. */
export function Facts({ of: facts }: { of: Record<string, Child> }): JSX.Element | null {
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

/** To the cent, or to three digits if that is finer, so that no sum is rounded to nothing. */
export function dollars(usd: number): string {
  const maximumFractionDigits = Math.min(6, Math.max(2, 2 - Math.floor(Math.log10(usd))));
  return usd.toLocaleString('en', { style: 'currency', currency: 'USD', maximumFractionDigits });
}

/** Those of the parts that are there, with a dot between each two. */
export function dotted(...parts: Child[]): Child[] {
  return parts.filter(Boolean).flatMap((part, index) => (index > 0 ? [' · ', part] : [part]));
}

/** The agents that can start a task. */
export async function assignees(db: Db): Promise<string[]> {
  const enabled = db.selectFrom('agents').select(['name', 'toolsets']).where('disabled_at', 'is', null);
  const agents = await enabled.orderBy('name').execute();
  return agents.filter(({ toolsets }) => toolsets.split(',').includes('board')).map(({ name }) => name);
}

/** A select's options. The chosen one is among them, even if it would no longer be offered. */
export function Options({
  none,
  of: names,
  chosen,
}: {
  none: string;
  of: string[];
  chosen?: string;
}): JSX.Element {
  return (
    <>
      <option value="">{none}</option>
      {Array.from(new Set(chosen ? [...names, chosen] : names), (name) => (
        <option selected={name === chosen}>{name}</option>
      ))}
    </>
  );
}
