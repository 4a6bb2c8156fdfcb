// A watcher that a test drives by hand, one poll at a time.

import { expect, onTestFinished } from 'vitest';
import { callRelay } from '../../src/http/rest/client.ts';
import { SECOND } from '../../src/platform/clock.ts';
import { orderedId } from '../../src/platform/ids.ts';
import { pollWatch } from '../../src/relay/doorbell/watch/protocol.ts';

const WAIT_SECONDS = 47;

/** `fields` go in every poll. */
export function watcherOf(relay, { agent = 'grok', url = relay.url, ...fields } = {}) {
  const watcher = orderedId(Date.now());
  const poll = (args, signal) =>
    callRelay({ url, key: relay.keys[agent].key }, pollWatch, { watcher, ...fields, ...args }, signal);
  const report = (ring, outcome = 'accepted') => poll({ report: { ring, outcome } });
  return {
    poll,
    report,
    /** Whether a ring is due now. It is reported with this outcome. */
    async rings(outcome, args) {
      const { ring } = await poll(args);
      if (ring) await report(ring, outcome);
      return ring !== undefined;
    },
    /** Resolves once the poll waits in the relay. */
    async wait() {
      const [waiting, cut] = [() => relay.clock.sleepersFor(WAIT_SECONDS * SECOND), new AbortController()];
      const before = waiting();
      const answer = poll({ wait_seconds: WAIT_SECONDS }, cut.signal);
      answer.catch(() => {});
      onTestFinished(() => cut.abort());
      await expect.poll(waiting).toBe(before + 1);
      return { answer, cut: () => cut.abort() };
    },
  };
}
