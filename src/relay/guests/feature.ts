import type { Feature } from '../../feature.ts';

/** Invitations for guests. What a guest may do is decided in access/restrictions.ts, and by the gate. */
export const guests: Feature = {
  server: () => import('./server.ts'),
  commands: {
    guest: ["Invite a friend's assistant with one link", () => import('./cli/guest.ts')],
  },
};
