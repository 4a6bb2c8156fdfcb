// What a worker reports of its command. A stall is flagged and its leader woken, and nothing is ended for it.

import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { RELAY } from '../../relay/access/names.ts';
import { notifyAuthor } from '../board/notifications.ts';
import type { RunReportResult } from '../board/results.ts';
import { leaseView, renewLease, requireLease, requireLeaseOrBudgetStop } from '../board/rules/lease.ts';
import { writeBoard } from '../board/store/read-write.ts';
import type { BoardTransaction } from '../board/store/transaction.ts';
import type { ProcessReport, Run, RunReport, Task } from '../board/task.ts';
import { stopIfOverBudget } from './budgets.ts';
import { recordUsage } from './prices.ts';
import { markWorkerSeen } from './registry.ts';

export function handleReportRun(relay: Relay, args: RunReport, caller: Caller): Promise<RunReportResult> {
  const { id, run_id, lease_token, input_tokens, cached_input_tokens, output_tokens, cost_usd, ...seen } =
    args;
  const hasExited = seen.process === 'exited';
  return writeBoard(relay, async (turn) => {
    const { task, run } = await (hasExited ? requireLeaseOrBudgetStop : requireLease)(turn, args, caller);
    recordProcess(turn, task, run, seen);
    if (run.invocation) {
      const { micros: charged = 0 } = run.invocation.cost;
      const micros = recordUsage(relay.settings, run.invocation, args);
      // A command that has exited can spend no more, and refusing its receipt would only lose the work.
      if (micros !== undefined && !hasExited) await stopIfOverBudget(turn, task, run, micros, charged);
      if (run.invocation.worker) await markWorkerSeen(turn, run.invocation.worker);
    }
    if (!run.ended) renewLease(turn, task, run);
    return { ...leaseView(turn, task, run), stop: run.ended && 'over_budget' };
  });
}

function recordProcess(turn: BoardTransaction, task: Task, run: Run, seen: Omit<ProcessReport, 'at'>): void {
  const { now, rules } = turn;
  // The last report of a process that has exited can no longer count its children or its time.
  if (Object.keys(seen).length > 0)
    run.sighting = { ...(seen.process === 'exited' && run.sighting), ...seen, at: now };
  if (seen.active) {
    run.last_active_at = now;
    run.stalled = undefined;
  }
  const isIdle = seen.process === 'alive' && seen.active === false;
  if (
    isIdle &&
    !run.stalled &&
    now - (run.last_active_at ?? run.started_at) >= rules.stall_seconds * SECOND
  ) {
    run.stalled = true;
    turn.addEvent(task, 'stalled', RELAY, { run_id: run.id });
    notifyAuthor(turn, task, 'stalled');
  }
}
