// One chore for each room, so that a dead one delays no other.

import type { Chore } from '../../platform/chores/chore.ts';
import type { Relay } from '../../platform/context.ts';
import type { Round } from './round.ts';
import { POLL_MS, type Room } from './settings.ts';

export function follow(relay: Relay, room: Room): Chore {
  let round: Round | undefined;
  return {
    name: room.name,
    pauseMs: POLL_MS,
    nudgedBy: (nudge) => relay.store.onHint('mail', nudge),
    async run(stopping) {
      // The doorbell loads this feature too, and must not hold what opens letters.
      round ??= (await import('./round.ts')).roundOf(relay, room);
      return round(stopping);
    },
  };
}
