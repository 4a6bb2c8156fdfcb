import { Hono } from 'hono';
import type { FeatureServer } from '../../feature.ts';
import { INVITATION_PATH } from './invitations.ts';

export const server: FeatureServer = {
  routes: (relay) =>
    new Hono({ strict: false }).on(['GET', 'POST'], `${INVITATION_PATH}/:token`, async (c) => {
      // Loaded here, since it brings in JSX, which an idle relay does without.
      const { handleInvitation } = await import('./endpoint.ts');
      return handleInvitation(relay, c);
    }),
};
