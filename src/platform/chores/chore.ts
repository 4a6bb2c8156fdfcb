// Background work that reads the current state and does what is due. A chore runs at start, when
// triggered, and after a pause; never twice at once. A failure is logged, and retried within a minute.

import { type Clock, MINUTE } from '../clock.ts';
import { reasonOf } from '../errors.ts';
import type { Log } from '../log.ts';

export interface Chore {
  name: string;
  /**
   * The values from the settings that it was made with. When a feature's chores are made again after a change of
   * settings, one whose `madeFrom` is unchanged goes on undisturbed. One without it is stopped and started.
   */
  madeFrom?: unknown;
  /** The longest pause between two runs. */
  pauseMs: number;
  /** May return the instant at which it wants to run next. */
  run(stopping: AbortSignal): Promise<number | undefined> | Promise<void>;
  /** Subscribes to the events that should trigger an early run. Returns the function that unsubscribes. */
  triggeredBy?(trigger: () => void): () => void;
  /** Runs once, after the last run. */
  finish?(): Promise<void>;
}

/** Called each minute once a chore has failed on every run for five minutes. */
export type FailureListener = (
  failure: { chore: string; since: number; error: unknown },
  stopping: AbortSignal,
) => Promise<void>;

export interface ChoreContext {
  clock: Clock;
  log: Log;
  onFailing?: FailureListener;
}

const REPORT_AFTER_MS = 5 * MINUTE;

/** Returns the function that stops them all and waits for them. */
export function startChores(chores: Chore[], context: ChoreContext): () => Promise<void> {
  const stops = chores.map((chore) => start(chore, context));
  return async () => {
    await Promise.all(stops.map((stop) => stop()));
  };
}

function start(chore: Chore, { clock, log, onFailing }: ChoreContext): () => Promise<void> {
  const stopping = new AbortController();
  let pause = new AbortController();
  const unsubscribe = chore.triggeredBy?.(() => pause.abort());

  let outage: { since: number; reportAt: number; reason?: string } | undefined;
  async function fail(error: unknown): Promise<void> {
    const now = clock.now();
    outage ??= { since: now, reportAt: now + REPORT_AFTER_MS };
    // A repeated failure is logged only when its reason changes.
    if (reasonOf(error) !== outage.reason)
      log.error({ chore: chore.name, err: error }, 'a chore failed and will be retried');
    outage.reason = reasonOf(error);
    if (now < outage.reportAt || stopping.signal.aborted) return;
    outage.reportAt = now + MINUTE;
    // A report that fails is made again in a minute.
    await onFailing?.({ chore: chore.name, since: outage.since, error }, stopping.signal).catch(() => {});
  }

  const running = (async () => {
    while (!stopping.signal.aborted) {
      // Made before the run, so that a trigger during it is not missed.
      pause = new AbortController();
      let nextRunAt = Number.POSITIVE_INFINITY;
      try {
        nextRunAt = (await chore.run(stopping.signal)) ?? nextRunAt;
        outage = undefined;
      } catch (error) {
        nextRunAt = clock.now() + MINUTE;
        if (!stopping.signal.aborted) await fail(error);
      }
      await clock.sleep(Math.min(chore.pauseMs, nextRunAt - clock.now()), pause.signal);
    }
    await chore.finish?.().catch(fail);
  })();

  return () => {
    unsubscribe?.();
    stopping.abort();
    pause.abort();
    return running;
  };
}
