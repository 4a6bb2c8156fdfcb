import type { FeatureServer } from '../../feature.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { agentAndOperatorNames } from './can-read.ts';
import { doorbellWatchdog, isDoorbellRunning } from './heartbeat.ts';
import type { BellState } from './ringing/schedule.ts';
import { effectiveBellState } from './ringing/state.ts';
import { fingerprintedBells } from './settings.ts';
import { withSubscribedBells } from './subscriptions/bells.ts';
import { checkSubscriptionKey } from './subscriptions/callbacks.ts';
import { mcpEvents } from './subscriptions/mcp-events.ts';
import { watchRoutes } from './watch-url.ts';

/** Labelled by agent and not by bell: an agent chooses its subscriptions, and must not choose the labels. */
function perAgent(name: string, help: string, count: (state: BellState) => number): Gauge {
  return {
    name,
    help,
    async read(context) {
      const sums = new Map<string, number>();
      for (const bell of await withSubscribedBells(context, fingerprintedBells(context.settings))) {
        const state = await effectiveBellState(context.store.db, bell);
        sums.set(bell.agent, (sums.get(bell.agent) ?? 0) + count(state));
      }
      return [...sums].map(([agent, value]) => ({ value, labels: { agent } }));
    },
  };
}

const gauges: Gauge[] = [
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
  routes: watchRoutes,
  mcp: mcpEvents,
  checkStart: ({ home }) => checkSubscriptionKey(home),
  chores: (relay) => [doorbellWatchdog(relay)],
  gauges,
  async warnings({ settings, store }) {
    const known = await agentAndOperatorNames(store.db);
    const unknown = new Set(
      fingerprintedBells(settings).flatMap(({ agent }) => (known.has(agent) ? [] : agent)),
    );
    return Array.from(
      unknown,
      (name) =>
        `doorbells names ${name}, which is not an agent. Remove its bells, or if it is new, run: waxbell agent add ${name}`,
    );
  },
};
