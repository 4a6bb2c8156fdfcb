// What one agent should attend to, and how the whole board stands.

import { DAY } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { attentionOf, bypassesQueue } from './attention.ts';
import { look } from './board.ts';
import { ANYONE } from './filing.ts';
import { countsIn } from './gauges.ts';
import type { Reading } from './reading.ts';
import type { BoardResult, WorkResult } from './results.ts';
import type { Task } from './task.ts';
import { guidanceOf, NOTICE, summaryOf } from './views.ts';

const LISTED = 20;
const SOON_MS = DAY;

export function myWork(relay: Relay, _: unknown, { agent }: Caller): Promise<WorkResult> {
  return look(relay, (reading) => workOf(reading, agent));
}

export function boardState(relay: Relay): Promise<BoardResult> {
  return look(relay, stateOf);
}

async function workOf(reading: Reading, agent: string): Promise<WorkResult> {
  const { now } = reading;
  const rows = reading.rows.limit(LISTED);
  const summaries = (tasks: Task[]) => tasks.map((task) => summaryOf(task, now));
  const guided = async (column: 'holder' | 'called_back') => {
    const tasks = await reading.tasks(rows.where(column, '=', agent).orderBy('number'));
    return tasks.map((task) => ({ ...summaryOf(task, now), ...guidanceOf(task) }));
  };
  const readyFor = (whom: string) =>
    reading.tasks(rows.where('ready_for', '=', whom).orderBy('rank').orderBy('number'));
  // Two queries, since each then reads its index in order. The agent's own come first.
  const due = async (after: number, until: number) => {
    const within = rows.where('due_at', '>', after).where('due_at', '<=', until).orderBy('due_at');
    const own = await reading.tasks(within.where('due_for', '=', agent));
    return [...own, ...(await reading.tasks(within.where('due_for', '=', ANYONE)))].slice(0, LISTED);
  };

  const attention = await attentionOf(reading);
  const [assigned, available] = [await readyFor(agent), await readyFor(ANYONE)];
  return {
    holding: await guided('holder'),
    called_back: await guided('called_back'),
    waiting_on_owner: summaries(
      await reading.tasks(waitingOnOwner(reading).where('waiting_agent', '=', agent).limit(LISTED)),
    ),
    assigned: summaries(assigned),
    available: summaries(available),
    overdue: summaries(await due(Number.MIN_SAFE_INTEGER, now)),
    due_soon: summaries(await due(now, now + SOON_MS)),
    can_start: !attention.full || [...assigned, ...available].some(bypassesQueue),
    attention,
    notice: NOTICE,
  };
}

async function stateOf(reading: Reading): Promise<BoardResult> {
  const doing = await reading.tasks(inStatus(reading, 'doing').limit(LISTED));
  const waiting = await reading.tasks(waitingOnOwner(reading).limit(LISTED));
  return {
    counts: await countsIn(reading.db),
    attention: await attentionOf(reading),
    doing: doing.map((task) => summaryOf(task, reading.now)),
    waiting_on_owner: waiting.map((task) => summaryOf(task, reading.now)),
    notice: NOTICE,
  };
}

/** Oldest first. */
export function waitingOnOwner({ rows }: Reading) {
  return rows.where('waiting_since', 'is not', null).orderBy('waiting_since');
}

/** Newest first. */
export function inStatus({ rows }: Reading, status: Task['status']) {
  return rows.where('status', '=', status).orderBy('number', 'desc');
}
