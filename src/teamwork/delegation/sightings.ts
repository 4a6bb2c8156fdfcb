// What a worker reports of its command. A stall is flagged and its leader woken, and nothing is ended for it.

import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { RELAY } from '../../relay/access/names.ts';
import { change } from '../board/board.ts';
import { stopIfOverBudget } from '../board/budget.ts';
import { measure } from '../board/cost.ts';
import { held, heldOrStopped, leaseOf, renew } from '../board/lease.ts';
import type { ReportResult } from '../board/results.ts';
import type { Run, RunReport, Sighting, Task } from '../board/task.ts';
import type { Turn } from '../board/turn.ts';
import { tellLeader } from '../board/words.ts';
import { heardFrom } from '../board/workers.ts';

export function report(relay: Relay, args: RunReport, caller: Caller): Promise<ReportResult> {
  const { id, run_id, lease_token, input_tokens, cached_input_tokens, output_tokens, cost_usd, ...seen } =
    args;
  const hasExited = seen.process === 'exited';
  return change(relay, async (turn) => {
    const { task, run } = await (hasExited ? heldOrStopped : held)(turn, args, caller);
    recordProcess(turn, task, run, seen);
    if (run.invocation) {
      const { micros: charged = 0 } = run.invocation.cost;
      const micros = measure(relay.settings, run.invocation, args);
      // A command that has exited can spend no more, and refusing its receipt would only lose the work.
      if (micros !== undefined && !hasExited) await stopIfOverBudget(turn, task, run, micros, charged);
      if (run.invocation.worker) await heardFrom(turn, run.invocation.worker);
    }
    if (!run.ended) renew(turn, task, run);
    return { ...leaseOf(turn, task, run), stop: run.ended && 'over_budget' };
  });
}

function recordProcess(turn: Turn, task: Task, run: Run, seen: Omit<Sighting, 'at'>): void {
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
    turn.record(task, 'stalled', RELAY, { run_id: run.id });
    tellLeader(turn, task, 'stalled');
  }
}
