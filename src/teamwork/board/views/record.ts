// All that is known of one task: its receipts, its history and its runs.

import { iso } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import { OPERATOR } from '../../../relay/access/names.ts';
import type { RecordResult, TaskEvent, TaskReceipt } from '../results.ts';
import { microsToUsd } from '../rules/budget.ts';
import type { RunView } from '../run-results.ts';
import { readBoard } from '../store/read-write.ts';
import type { BoardReader } from '../store/reader.ts';
import { verifyDocument } from '../store/row-mac.ts';
import type { Run, Task } from '../task.ts';
import { commentsView } from './claim.ts';
import { hasFailedArtifact, runStatusAt, verificationState } from './run-status.ts';
import { BOARD_NOTICE, taskView } from './task.ts';

/** How many of the latest entries an agent is shown. For the owner, each is multiplied by OWNER_MULTIPLIER. */
const SHOWN = { receipts: 20, runs: 10, history: 100 };
const OWNER_MULTIPLIER = 50;
const OLD_DESCRIPTION_CHARS = 500;

export function handleGetTask(
  relay: Relay,
  { id }: { id: string },
  { caller }: ToolCall,
): Promise<RecordResult> {
  return readBoard(relay, async (board) => loadTaskRecord(board, await board.task(id), caller.agent));
}

/** Each list is oldest first. */
export async function loadTaskRecord(board: BoardReader, task: Task, reader: string): Promise<RecordResult> {
  const { db, relay, now } = board;
  const multiplier = reader === OPERATOR ? OWNER_MULTIPLIER : 1;
  const latestRuns = board.runQuery.where('task_id', '=', task.id).orderBy('number', 'desc');
  const receipts = await board.runs(
    latestRuns.where('has_receipt', '=', 1).limit(multiplier * SHOWN.receipts),
  );
  const runs = await board.runs(latestRuns.limit(multiplier * SHOWN.runs));
  const events = await db
    .selectFrom('task_events')
    .selectAll()
    .where('task_id', '=', task.id)
    .orderBy('number', 'desc')
    .limit(multiplier * SHOWN.history)
    .execute();
  const ofTaskOldestFirst = (all: Run[]) => all.filter((run) => run.task_id === task.id).reverse();
  return {
    ...taskView(task, now),
    comments: commentsView(task),
    receipts: ofTaskOldestFirst(receipts).flatMap((run) => receiptView(run) ?? []),
    history: events
      .flatMap((row) => verifyDocument<TaskEvent>(relay, ['task-event', task.id, row.number], row) ?? [])
      .map((event) => (reader === OPERATOR ? event : shortenEdit(event)))
      .reverse(),
    runs: ofTaskOldestFirst(runs).map((run) => toRunView(run, reader, now)),
    notice: BOARD_NOTICE,
  };
}

/** A hundred old descriptions would fill a model's context. */
function shortenEdit(event: TaskEvent): TaskEvent {
  const description = [...(event.before?.description ?? '')];
  if (description.length <= OLD_DESCRIPTION_CHARS) return event;
  const start = description.slice(0, OLD_DESCRIPTION_CHARS).join('');
  return { ...event, before: { ...event.before, description: `${start}…` } };
}

export function receiptView(run: Run): TaskReceipt | undefined {
  const { receipt, ended } = run;
  if (!receipt || !ended) return undefined;
  const gate = hasFailedArtifact(run) ? 'failed' : verificationState(run);
  const unchecked = receipt.artifacts?.length ? 'reported' : 'unverified';
  const verification = gate === 'unknown' ? unchecked : gate;
  return { run_id: run.id, agent: run.agent, completed_at: iso(ended.at), verification, ...receipt };
}

/** Other agents see only the latest note. Otherwise notes could be used as mail that the send quota does not count. */
export function toRunView(run: Run, reader: string, now: number): RunView {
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
    ...runStatusAt(run, now),
    invocation: invocation && {
      ...invocation,
      cost: { state: invocation.cost.state, usd: microsToUsd(invocation.cost.micros) },
    },
    evidence: run.evidence,
  };
}
