import type { FeatureServer } from '../../../feature.ts';
import { FairQueue } from '../../../platform/fair-queue.ts';
import { openApiPaths } from './openapi.ts';
import { fileRoutes } from './routes.ts';
import { expireFilesChore } from './storage/delete.ts';

declare module '../../../platform/context.ts' {
  interface Relay {
    /** By agent. One agent's files are taken in one at a time, and checked for download one at a time. */
    fileQueues: { incoming: FairQueue; outgoing: FairQueue };
  }
}

export const server: FeatureServer = {
  services: () => ({ fileQueues: { incoming: new FairQueue(), outgoing: new FairQueue() } }),
  routes: fileRoutes,
  openApiPaths,
  chores: (relay) => [expireFilesChore(relay)],
};
