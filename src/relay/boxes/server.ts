import type { FeatureServer } from '../../feature.ts';
import { boxGauges } from './gauges.ts';
import { Notary } from './notary.ts';
import { BoxWatch } from './watch.ts';

declare module '../../platform/context.ts' {
  interface Relay {
    watch: BoxWatch;
  }
}

export const server: FeatureServer = {
  services: (relay) => ({ notary: new Notary(relay), watch: new BoxWatch(relay.store) }),
  chores: ({ watch }) => [watch.chore()],
  gauges: boxGauges,
};
