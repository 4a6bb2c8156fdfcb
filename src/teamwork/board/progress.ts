// What a holder says of work that is not finished: that it goes on, or that it stops.

import type { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import type { failTask } from '../delegation/worker-tools.ts';
import { change } from './board.ts';
import { countUse } from './hourly-limits.ts';
import { held, heldOrStopped, leaseOf, renew } from './lease.ts';
import { giveBack } from './moves.ts';
import type { LeaseResult, TaskResult } from './results.ts';
import { screened } from './screening.ts';
import { append } from './task.ts';
import type { reportProgress } from './tools.ts';
import { viewOf } from './views.ts';

type Noted = z.output<typeof reportProgress.input>;

export async function progress(relay: Relay, args: Noted, caller: Caller): Promise<LeaseResult> {
  const { note, redactions } = await screened(relay, caller, { note: args.note }, args.redact);
  return change(relay, async (turn) => {
    const { task, run } = await held(turn, args, caller);
    if (note) {
      await countUse(turn, run.agent, 'notes');
      append(run.notes, { at: turn.now, note });
    }
    // The result carries whatever it was called back for.
    task.called_back = undefined;
    renew(turn, task, run);
    return { ...leaseOf(turn, task, run), redactions };
  });
}

export async function release(relay: Relay, args: Noted, caller: Caller): Promise<TaskResult> {
  const { note, redactions } = await screened(relay, caller, { note: args.note }, args.redact);
  return change(relay, async (turn) => {
    const { task, run } = await held(turn, args, caller);
    if (note) append(run.notes, { at: turn.now, note });
    turn.record(task, 'released', run.agent, { run_id: run.id });
    giveBack(turn, task, run, 'released');
    return { ...viewOf(task, turn.now), redactions };
  });
}

export async function fail(
  relay: Relay,
  args: z.output<typeof failTask.input>,
  caller: Caller,
): Promise<TaskResult> {
  const { redactions, ...failure } = await screened(
    relay,
    caller,
    { reason: args.reason, output: args.output },
    'always',
  );
  return change(relay, async (turn) => {
    const { task, run } = await heldOrStopped(turn, args, caller);
    run.failure = { ...failure, ...run.failure };
    if (!run.ended) {
      append(run.notes, { at: turn.now, note: failure.reason });
      turn.record(task, 'failed', run.agent, { run_id: run.id });
      giveBack(turn, task, run, 'failed', failure);
    }
    return { ...viewOf(task, turn.now), redactions };
  });
}
