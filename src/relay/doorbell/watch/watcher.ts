// The agent's side of the watch. It polls the relay, and hands each ring to the app. A ring is reported only once the
// app has it, so one that is lost on the way is offered again.

import type { z } from 'zod';
import { callRelay } from '../../../http/rest/client.ts';
import { RetryingClient, type RetryOptions } from '../../../http/rest/retrying-client.ts';
import { doneWithin, withAbort } from '../../../platform/abort.ts';
import { SECOND, systemClock } from '../../../platform/clock.ts';
import { reasonOf } from '../../../platform/errors.ts';
import { orderedId } from '../../../platform/ids.ts';
import { pollWatch, RING_HOLD_MS } from './protocol.ts';

/** Shorter than the idle timeouts of common proxies and NATs. */
const WAIT_SECONDS = 25;
/** A relay that is stopping answers each poll at once. */
const MIN_EMPTY_POLL_MS = SECOND / 4;
const LEAVE_TIMEOUT_MS = SECOND;
/** A tick of one second that comes this late shows that the machine has slept. */
const SLEPT_AFTER_MS = 5 * SECOND;

export interface WatcherOptions {
  connection: RetryOptions['connection'];
  /** Rejects if the app did not get the ring. */
  deliver(signal: AbortSignal): Promise<void>;
  /** For an app that may drop a ring in silence. */
  unconfirmed?: boolean;
  /** Lines for a person, never for the app. */
  note(text: string): void;
}

/** Resolves when `stopping` aborts. Rejects with a refusal that no retry can help, such as a revoked key. */
export async function runWatcher(options: WatcherOptions, stopping: AbortSignal): Promise<void> {
  const { connection, deliver, unconfirmed, note } = options;
  const log = {
    info: note,
    warn: ({ err }: { err: unknown }) => note(`${reasonOf(err)} The watch keeps trying.`),
  };
  const client = new RetryingClient({ connection, clock: systemClock, log });
  const watcher = orderedId(Date.now());
  const poll = (args: Partial<z.input<typeof pollWatch.input>>, until = stopping) =>
    repeatAfterSleep(until, (signal) => client.call(pollWatch, { watcher, unconfirmed, ...args }, signal));

  async function handle(ring: string): Promise<void> {
    const delivered = new AbortController();
    const outcome = deliver(stopping)
      .then(
        () => 'accepted' as const,
        (error) => {
          if (!stopping.aborted) note(`${reasonOf(error)} The ring will be tried again.`);
          return 'failed' as const;
        },
      )
      .finally(() => delivered.abort());
    // A failure to hold the ring shows again in the report below.
    while (!(await doneWithin(RING_HOLD_MS / 3, outcome)))
      await poll({ report: { ring, outcome: 'delivering' } }, delivered.signal).catch(() => {});
    await poll({ report: { ring, outcome: await outcome } });
  }

  try {
    let { agent, ring } = await poll({ first: true });
    if (!unconfirmed) note(`Watching the mail of ${agent}.`);
    for (;;) {
      if (ring) await handle(ring);
      const startedAt = performance.now();
      ({ ring } = await poll({ wait_seconds: WAIT_SECONDS }));
      if (!ring) await systemClock.sleep(startedAt + MIN_EMPTY_POLL_MS - performance.now(), stopping);
    }
  } catch (error) {
    if (!stopping.aborted) throw error;
  }
  // If this fails, the relay notices a little later.
  const leaving = AbortSignal.timeout(LEAVE_TIMEOUT_MS);
  await callRelay(connection, pollWatch, { watcher, last: true }, leaving).catch(() => {});
}

/** A connection seldom survives sleep, and timers stand still in it. So a call that was under way starts again. */
async function repeatAfterSleep<Result>(
  stopping: AbortSignal,
  call: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const woke = new AbortController();
    let lastTick = Date.now();
    const ticker = setInterval(() => {
      if (Date.now() - lastTick > SLEPT_AFTER_MS) woke.abort();
      lastTick = Date.now();
    }, SECOND);
    try {
      return await withAbort({ signals: [stopping, woke.signal] }, call);
    } catch (error) {
      if (stopping.aborted || !woke.signal.aborted) throw error;
    } finally {
      clearInterval(ticker);
    }
  }
}
