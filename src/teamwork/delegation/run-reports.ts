// What a worker reports of its command. A stall is flagged and the task's author notified, but the run goes on.

import type { z } from 'zod';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { ToolCall } from '../../platform/tools/tool.ts';
import { RELAY } from '../../relay/access/names.ts';
import { notifyAuthor } from '../board/notifications.ts';
import type { RunReportResult, TaskResult } from '../board/results.ts';
import { requeueTask, stopForConflict } from '../board/rules/attempts.ts';
import { leaseView, renewLease, requireLease, requireLeaseOrBudgetStop } from '../board/rules/lease.ts';
import { screenTexts } from '../board/screen.ts';
import { writeBoard } from '../board/store/read-write.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';
import { appendCapped, type ProcessReport, type Run, type RunFailure, type Task } from '../board/task.ts';
import { taskView } from '../board/views/task.ts';
import { stopIfOverBudget } from './budgets.ts';
import { recordUsage } from './prices.ts';
import { markWorkerSeen } from './registered-workers.ts';
import type { failTask, RunReport } from './tools.ts';

export function handleReportRun(
  relay: Relay,
  args: RunReport,
  { caller }: ToolCall,
): Promise<RunReportResult> {
  const { id, run_id, lease_token, input_tokens, cached_input_tokens, output_tokens, cost_usd, ...observed } =
    args;
  const hasExited = observed.process === 'exited';
  return writeBoard(relay, async (board) => {
    const { task, run } = await (hasExited ? requireLeaseOrBudgetStop : requireLease)(board, args, caller);
    recordProcess(board, task, run, observed);
    if (run.invocation) {
      const { micros: charged = 0 } = run.invocation.cost;
      const micros = recordUsage(relay.settings, run.invocation, args);
      // A command that has exited can spend no more, and refusing its receipt would only lose the work.
      if (micros !== undefined && !hasExited) await stopIfOverBudget(board, task, run, micros, charged);
      if (run.invocation.worker) await markWorkerSeen(board, run.invocation.worker);
    }
    if (!run.ended) renewLease(board, task, run);
    return { ...leaseView(board, task, run), stop: run.ended && 'over_budget' };
  });
}

function recordProcess(
  board: BoardTransaction,
  task: Task,
  run: Run,
  observed: Omit<ProcessReport, 'at'>,
): void {
  const { now, settings } = board;
  // A report of an exit has no figures for children or CPU time, so the previous report's figures are kept.
  if (Object.keys(observed).length > 0)
    run.sighting = { ...(observed.process === 'exited' && run.sighting), ...observed, at: now };
  if (observed.active) {
    run.last_active_at = now;
    run.stalled = undefined;
  }
  const isIdle = observed.process === 'alive' && observed.active === false;
  if (
    isIdle &&
    !run.stalled &&
    now - (run.last_active_at ?? run.started_at) >= settings.stall_seconds * SECOND
  ) {
    run.stalled = true;
    board.addEvent(task, 'stalled', RELAY, { run_id: run.id });
    notifyAuthor(board, task, 'stalled');
  }
}

export async function handleFailTask(
  relay: Relay,
  args: z.output<typeof failTask.input>,
  { caller }: ToolCall,
): Promise<TaskResult> {
  const { redactions, ...texts } = await screenTexts(
    relay,
    caller,
    { reason: args.reason, output: args.output },
    'always',
  );
  const failure: RunFailure = { ...texts, code: args.merge_conflict ? 'merge_conflict' : undefined };
  return writeBoard(relay, async (board) => {
    const { task, run } = await requireLeaseOrBudgetStop(board, args, caller);
    run.failure = { ...failure, ...run.failure };
    if (!run.ended) {
      appendCapped(run.notes, { at: board.now, note: failure.reason });
      board.addEvent(task, 'failed', run.agent, { run_id: run.id });
      if (args.merge_conflict) stopForConflict(board, task, run, failure);
      else requeueTask(board, task, run, 'fail', failure);
    }
    return { ...taskView(task, board.now), redactions };
  });
}
