// Bells are counted by agent: an agent chooses its subscriptions, and must not choose the metrics' labels.

import type { FeatureServer } from '../../feature.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { doorbellWatchdog, isDoorbellRunning } from './heartbeat.ts';
import type { BellState } from './ringing/schedule.ts';
import { effectiveBellState } from './ringing/state.ts';
import { bellOutlines } from './settings.ts';
import { withSubscribedBells } from './subscriptions/bells.ts';

function perAgent(name: string, help: string, count: (state: BellState) => number): Gauge {
  return {
    name,
    help,
    async read(context) {
      const sums = new Map<string, number>();
      for (const bell of await withSubscribedBells(context, bellOutlines(context.settings)))
        sums.set(
          bell.agent,
          (sums.get(bell.agent) ?? 0) + count(await effectiveBellState(context.store.db, bell)),
        );
      return [...sums].map(([agent, value]) => ({ value, labels: { agent } }));
    },
  };
}

export const doorbellGauges: Gauge[] = [
  {
    name: 'doorbell_up',
    help: '1 while some doorbell process runs.',
    read: async ({ store, clock }) => [{ value: Number(await isDoorbellRunning(store.db, clock.now())) }],
  },
  perAgent('bells_paused', "An agent's bells that the owner or the doorbell has paused.", (state) =>
    Number(state.paused_at !== null),
  ),
  perAgent(
    'bell_failures',
    "Failed attempts at the latest ring of each of an agent's bells, while it is not accepted.",
    (state) => state.failures,
  ),
];

export const server: FeatureServer = {
  chores: (relay) => [doorbellWatchdog(relay)],
  gauges: doorbellGauges,
};
