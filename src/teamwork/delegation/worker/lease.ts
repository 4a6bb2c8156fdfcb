// A run's hold on its task: kept by reporting, and lost when the relay says so or has been silent too long.

import { withAbort } from '../../../platform/abort.ts';
import { SECOND, systemClock } from '../../../platform/clock.ts';
import { Refusal } from '../../../platform/errors.ts';
import { KILL_GRACE_MS } from '../../../platform/spawn.ts';
import type { StartResult } from '../../board/results.ts';
import { IN_FLIGHT_MS, type RetryingClient } from '../runner/retrying-client.ts';
import { REPORT_SECONDS, reportRun } from '../tools.ts';
import type { RunReport } from './activity.ts';

const RENEWALS_PER_LEASE = 4;
/** The first report comes early, so that the board soon shows the process as alive. */
const FIRST_REPORT_MS = SECOND;
/** The command has to be gone before the relay may give its task to another worker. */
const STOPPING_MS = KILL_GRACE_MS + 2 * SECOND;
/** Timers cannot wait for much longer than 24 days. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class LeaseKeeper {
  /** What every write of the run shows. */
  readonly proof: { id: string; run_id: string; lease_token: string };
  readonly #line: RetryingClient;
  readonly #lost = new AbortController();
  readonly #overBudget = new AbortController();
  #renewMs: number;
  #lapse: NodeJS.Timeout | undefined;

  constructor(line: RetryingClient, { task, run_id, lease_token, renew_every_seconds }: StartResult) {
    this.proof = { id: task.id, run_id, lease_token };
    this.#line = line;
    this.#renewMs = renew_every_seconds * SECOND;
  }

  /** The relay has ended the run for its cost, and takes only its last report and its output. */
  get isOverBudget(): boolean {
    return this.#overBudget.signal.aborted;
  }

  /**
   * Reports what `look` sees while `work` goes on. `work` is told to stop if the run passes its budget, or if
   * the lease is lost, and then this rejects.
   */
  async keepDuring<T>(
    work: (stop: AbortSignal) => Promise<T>,
    look: (signal: AbortSignal) => Promise<RunReport>,
  ): Promise<T> {
    const done = new AbortController();
    const reporting = this.#report(look, done.signal).catch(
      (error) => done.signal.aborted || this.#lost.abort(error),
    );
    try {
      const result = await withAbort({ signals: [this.#lost.signal, this.#overBudget.signal] }, work);
      this.#lost.signal.throwIfAborted();
      return result;
    } finally {
      done.abort();
      await reporting;
      clearTimeout(this.#lapse);
    }
  }

  async #report(look: (signal: AbortSignal) => Promise<RunReport>, done: AbortSignal): Promise<void> {
    this.#restartCountdown(performance.now());
    for (let pause = FIRST_REPORT_MS; ; pause = REPORT_SECONDS * SECOND) {
      await systemClock.sleep(Math.min(pause, this.#renewMs), done);
      if (done.aborted) return;
      const seen = await withAbort({ signals: [done], timeoutMs: this.#renewMs }, look);
      // A report that is on its way is waited for, or it could overtake the run's last.
      const ends = { signals: [this.#lost.signal], lingering: { signal: done, ms: IN_FLIGHT_MS } };
      let sentAt = performance.now();
      const renewed = await withAbort(ends, (signal) =>
        this.#line.call(reportRun, { ...this.proof, ...seen }, signal, () => {
          sentAt = performance.now();
        }),
      );
      if (renewed.stop) {
        clearTimeout(this.#lapse);
        return this.#overBudget.abort();
      }
      this.#renewMs = renewed.renew_every_seconds * SECOND;
      this.#restartCountdown(sentAt);
    }
  }

  /** From when the last renewal was sent, by this machine's monotonic clock: the relay's need not agree with it. */
  #restartCountdown(sentAt: number): void {
    const lapse = () =>
      this.#lost.abort(new Refusal('lease_lost', 'The lease lapsed while the relay could not be reached.'));
    clearTimeout(this.#lapse);
    const stopAt = sentAt + RENEWALS_PER_LEASE * this.#renewMs - Math.min(STOPPING_MS, this.#renewMs);
    this.#lapse = setTimeout(lapse, Math.min(stopAt - performance.now(), LONGEST_TIMER_MS));
  }
}
