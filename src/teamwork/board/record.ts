// All that is known of one task: its receipts, its history and its runs.

import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { OPERATOR } from '../../relay/access/names.ts';
import { look } from './board.ts';
import { inDollars } from './cost.ts';
import type { Reading } from './reading.ts';
import type { Receipt, RecordResult, TaskEvent } from './results.ts';
import type { RunView } from './runs.ts';
import type { Run, Task } from './task.ts';
import { gateOf, hasFailedArtifact, truthsOf } from './truths.ts';
import { NOTICE, viewOf } from './views.ts';
import { documentIn } from './vouched.ts';

/** How many of the latest an agent is shown. The owner is shown this many times more. */
const SHOWN = { receipts: 20, runs: 10, history: 100 };
const OWNERS_SHARE = 50;

export function taskRecord(
  relay: Relay,
  { id }: { id: string },
  { agent }: Pick<Caller, 'agent'>,
): Promise<RecordResult> {
  return look(relay, async (reading) => recordOf(reading, await reading.task(id), agent));
}

/** Each list is oldest first. */
export async function recordOf(reading: Reading, task: Task, reader: string): Promise<RecordResult> {
  const { db, office, now } = reading;
  const share = reader === OPERATOR ? OWNERS_SHARE : 1;
  const latestRuns = reading.runRows.where('task_id', '=', task.id).orderBy('number', 'desc');
  const receipts = await reading.runs(latestRuns.where('has_receipt', '=', 1).limit(share * SHOWN.receipts));
  const runs = await reading.runs(latestRuns.limit(share * SHOWN.runs));
  const events = await db
    .selectFrom('task_events')
    .selectAll()
    .where('task_id', '=', task.id)
    .orderBy('number', 'desc')
    .limit(share * SHOWN.history)
    .execute();
  const own = (all: Run[]) => all.filter((run) => run.task_id === task.id).reverse();
  return {
    ...viewOf(task, now),
    receipts: own(receipts).flatMap((run) => receiptOf(run) ?? []),
    history: events
      .flatMap((row) => documentIn<TaskEvent>(office, ['task-event', task.id, row.number], row) ?? [])
      .reverse(),
    runs: own(runs).map((run) => runViewOf(run, reader, now)),
    notice: NOTICE,
  };
}

export function receiptOf(run: Run): Receipt | undefined {
  const { receipt, ended } = run;
  if (!receipt || !ended) return undefined;
  const gate = hasFailedArtifact(run) ? 'failed' : gateOf(run);
  const unchecked = receipt.artifacts?.length ? 'reported' : 'unverified';
  const verification = gate === 'unknown' ? unchecked : gate;
  return { run_id: run.id, agent: run.agent, completed_at: iso(ended.at), verification, ...receipt };
}

/** Notes are not counted as sends, so they must not pile up into a channel between agents. */
export function runViewOf(run: Run, reader: string, now: number): RunView {
  const { invocation } = run;
  const notes = [run.agent, OPERATOR].includes(reader) ? run.notes : run.notes.slice(-1);
  return {
    run_id: run.id,
    generation: run.generation,
    agent: run.agent,
    started_at: iso(run.started_at),
    ended_at: iso(run.ended?.at),
    ended_as: run.ended?.as,
    failure: run.failure,
    notes: notes.map(({ at, note }) => ({ at: iso(at), note })),
    ...truthsOf(run, now),
    invocation: invocation && {
      ...invocation,
      cost: { state: invocation.cost.state, usd: inDollars(invocation.cost.micros) },
    },
    evidence: run.evidence,
  };
}
