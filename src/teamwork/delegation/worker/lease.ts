// Keeps a run's lease by reporting on the run. The lease is lost when the relay says so, or is unreachable too long.

import type { RetryingClient } from '../../../http/rest/retrying-client.ts';
import { type AbortConditions, withAbort } from '../../../platform/abort.ts';
import { type Clock, SECOND } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import { KILL_GRACE_MS } from '../../../platform/spawn.ts';
import type { StartResult } from '../../board/results.ts';
import { ABANDONED_CALL_WAIT_MS } from '../runner/options.ts';
import { runWhileRenewing, startTimer } from '../runner/timing.ts';
import { REPORT_SECONDS, reportRun } from '../tools.ts';
import type { RunReportFields } from './activity-monitor.ts';

const RENEWALS_PER_LEASE = 4;
/** The first report comes early, so that the board soon shows the process as alive. */
const FIRST_REPORT_MS = SECOND;
/** The command is stopped this long before the lease ends, since the relay may then give its task to another worker. */
const STOP_MARGIN_MS = KILL_GRACE_MS + 2 * SECOND;

type Sampler = (signal: AbortSignal) => Promise<RunReportFields>;

export class LeaseKeeper {
  /** The arguments that every write of the run needs. */
  readonly args: { id: string; run_id: string; lease_token: string };
  readonly #client: RetryingClient;
  readonly #clock: Clock;
  readonly #overBudget = new AbortController();
  #renewMs: number;

  constructor(client: RetryingClient, clock: Clock, claim: StartResult) {
    this.args = { id: claim.task.id, run_id: claim.run_id, lease_token: claim.lease_token };
    this.#client = client;
    this.#clock = clock;
    this.#renewMs = claim.renew_every_seconds * SECOND;
  }

  /** The relay has ended the run for its cost, and accepts only its last report and its output. */
  get isOverBudget(): boolean {
    return this.#overBudget.signal.aborted;
  }

  /**
   * Reports what `sample` returns while `work` runs. The signal of `work` aborts if the run passes its budget or
   * the lease is lost. In the second case this rejects.
   */
  keepDuring<T>(work: (stop: AbortSignal) => Promise<T>, sample: Sampler): Promise<T> {
    return runWhileRenewing(
      (done, lost) => this.#report(sample, done, lost),
      (lost) => withAbort({ signals: [lost, this.#overBudget.signal] }, work),
    );
  }

  async #report(sample: Sampler, done: AbortSignal, lost: AbortController): Promise<void> {
    let sentAt = this.#clock.now();
    let cancelCountdown = this.#startCountdown(sentAt, lost);
    try {
      for (let pause = FIRST_REPORT_MS; ; pause = REPORT_SECONDS * SECOND) {
        await this.#clock.sleep(Math.min(pause, this.#renewMs), done);
        if (done.aborted) return;
        const report = await withAbort({ signals: [done], timeoutMs: this.#renewMs }, sample);
        // A report in flight is awaited, or it could arrive after the run's final report.
        const conditions: AbortConditions = {
          signals: [lost.signal],
          abortAfterGrace: { signal: done, ms: ABANDONED_CALL_WAIT_MS },
        };
        const renewed = await withAbort(conditions, (signal) =>
          this.#client.call(reportRun, { ...this.args, ...report }, signal, () => {
            sentAt = this.#clock.now();
          }),
        );
        if (renewed.stop) return this.#overBudget.abort();
        this.#renewMs = renewed.renew_every_seconds * SECOND;
        cancelCountdown();
        cancelCountdown = this.#startCountdown(sentAt, lost);
      }
    } finally {
      cancelCountdown();
    }
  }

  /** Counts from when the last renewal was sent, by this machine's clock: the relay's may differ. */
  #startCountdown(sentAt: number, lost: AbortController): () => void {
    const stopAt = sentAt + RENEWALS_PER_LEASE * this.#renewMs - Math.min(STOP_MARGIN_MS, this.#renewMs);
    return startTimer(this.#clock, stopAt - this.#clock.now(), () =>
      lost.abort(new Refusal('lease_lost', 'The lease lapsed while the relay could not be reached.')),
    );
  }
}
