// A run's four independent states: process, activity, transport and verification. A process can be alive
// and idle, a silent worker may be busy, and a receipt that says "tests pass" proves nothing.

import { iso } from '../../../platform/clock.ts';
import type { RunStatus } from '../run-results.ts';
import type { Run } from '../task.ts';

/** After missing this many reports, a run's last report is out of date. */
const MISSED_REPORTS = 3;

export function runStatusAt(run: Run, now: number): RunStatus {
  const isRecent = (at: number) => !run.ended && now - at <= MISSED_REPORTS * run.contact_every;
  const { at = 0, process, exit_code, signal, active, ...figures } = run.sighting ?? {};
  const isAlive = process === 'alive' && isRecent(at);
  const activityState = active ? 'active' : run.stalled ? 'stalled' : 'quiet';
  return {
    process: { state: process === 'exited' ? 'exited' : isAlive ? 'alive' : 'unknown', exit_code, signal },
    activity: {
      state: isAlive && active !== undefined ? activityState : 'unknown',
      last_active_at: iso(run.last_active_at),
      ...figures,
    },
    transport: {
      state: run.ended
        ? TRANSPORT_BY_ENDING[run.ended.as]
        : isRecent(run.last_contact_at)
          ? 'in_contact'
          : 'silent',
      last_contact_at: iso(run.last_contact_at),
    },
    // The state of verification, under the name that released clients read.
    gate: { state: verificationState(run) },
  };
}

/** When the owner ends a run, the relay does not learn whether its agent is still there. */
const TRANSPORT_BY_ENDING = {
  completed: 'closed',
  released: 'closed',
  failed: 'closed',
  lapsed: 'silent',
  paused: 'unknown',
  withdrawn: 'unknown',
  over_budget: 'closed',
  taken_up: 'unknown',
} as const;

export function verificationState({ verified, commit_reused, evidence }: Run): RunStatus['gate']['state'] {
  if (verified) return 'verified';
  return commit_reused || evidence?.some(({ result }) => result === 'failed') ? 'failed' : 'unknown';
}

export function hasFailedArtifact({ receipt }: Run): boolean {
  return receipt?.artifacts?.some(({ http_status = 0 }) => http_status >= 400) ?? false;
}
