import { Hono } from 'hono';
import type { FeatureServer } from '../../feature.ts';
import { ChangeWatcher } from '../../platform/change-watcher.ts';
import type { Gauge } from '../../platform/gauge.ts';
import { readBoxVersions } from './counters.ts';
import { Sealer } from './sealer.ts';

function perBox(name: string, help: string, counter: 'seq' | 'unread' | 'unread_bytes'): Gauge {
  return {
    name,
    help,
    async read({ store }) {
      const boxes = await store.db.selectFrom('boxes').selectAll().orderBy('name').execute();
      return boxes.map((box) => ({ value: box[counter], labels: { box: box.name } }));
    },
  };
}

const boxGauges = [
  perBox('letters', 'Letters that a box has received.', 'seq'),
  perBox('unread_letters', 'Letters in a box that have not been marked read.', 'unread'),
  perBox('unread_bytes', 'What counts against gate.max_unread_mb.', 'unread_bytes'),
];

declare module '../../platform/context.ts' {
  interface Relay {
    /** Waits for a box to change. Keyed by box name. */
    boxWatcher: ChangeWatcher;
  }
}

export const server: FeatureServer = {
  services: (relay) => ({
    sealer: new Sealer(relay),
    boxWatcher: new ChangeWatcher(relay, {
      name: 'watch boxes',
      topic: 'mail',
      readVersions: (names) => readBoxVersions(relay.store.db, names),
    }),
  }),
  chores: ({ boxWatcher }) => [boxWatcher.chore()],
  routes: (relay) => new Hono().get('/.well-known/jwks.json', (c) => c.json(relay.sealer.jwks)),
  gauges: boxGauges,
};
