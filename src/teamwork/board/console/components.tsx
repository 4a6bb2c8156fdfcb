// The components that the board's pages share.

import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { Badge, Heading, Tabs, type Tone, UserText } from '../../../console/components.tsx';
import { useLanguage } from '../../../console/language.ts';
import { type Language, type Message, translate } from '../../../platform/messages.ts';
import type { Db } from '../../../platform/store/store.ts';
import type { Task } from '../task.ts';
import { messages } from './messages.ts';
import { countWaiting, formatCappedCount, hasSchedules, usesWorkers } from './queries.ts';

export function StateBadge({ is: [name, tone] }: { is: [Message, Tone] }): JSX.Element {
  return <Badge tone={tone}>{name[useLanguage()]}</Badge>;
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

/** Options whose labels are translated. */
export function LabelledOptions({ of: labels, chosen }: { of: Record<string, Message>; chosen?: string }) {
  const language = useLanguage();
  return (
    <>
      {Object.entries(labels).map(([value, label]) => (
        <option value={value} selected={value === chosen}>
          {label[language]}
        </option>
      ))}
    </>
  );
}

const PAGE_LEADS = {
  '/board': messages.tasksLead,
  '/board/inbox': messages.inboxLead,
  '/board/schedules': messages.schedulesLead,
  '/board/workers': messages.workersLead,
};

/** The heading and tabs of the board's lists. */
export async function boardHeading(
  db: Db,
  language: Language,
  current: keyof typeof PAGE_LEADS,
): Promise<JSX.Element> {
  const t = translate(messages, language);
  const waiting = await countWaiting(db);
  const tabs: [string, Child][] = [
    ['/board', t.tasks],
    [
      '/board/inbox',
      <>
        {t.inbox} {waiting > 0 && <b class="count">{formatCappedCount(waiting)}</b>}
      </>,
    ],
  ];
  if (current === '/board/schedules' || (await hasSchedules(db)))
    tabs.push(['/board/schedules', t.schedules]);
  if (current === '/board/workers' || (await usesWorkers(db))) tabs.push(['/board/workers', t.workers]);
  return (
    <>
      <Heading title={t.board} lead={PAGE_LEADS[current][language]}>
        <a class="button" href="/board/new" aria-keyshortcuts="c">
          {t.addTask}
        </a>
      </Heading>
      <Tabs label={t.board} current={current} tabs={tabs} />
    </>
  );
}
