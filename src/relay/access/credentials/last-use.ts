// When each key and grant was last used. A request only notes it in memory, so that no call waits for the write.

import type { Chore } from '../../../platform/chores/chore.ts';
import { MINUTE, SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { updateCredential } from './credentials.ts';

declare module '../../../platform/context.ts' {
  interface Relay {
    /** By the id of a key or grant. */
    lastUses: Map<string, { at: number; saved: boolean }>;
  }
}

/** A use this soon after the last noted one is not noted, so that most reads write nothing. */
const PRECISION_MS = MINUTE;

export function noteUse({ lastUses, clock }: Relay, id: string): void {
  const at = clock.now();
  if (at >= (lastUses.get(id)?.at ?? -Infinity) + PRECISION_MS) lastUses.set(id, { at, saved: false });
}

export function saveLastUsesChore({ lastUses, store }: Relay): Chore {
  return {
    name: 'save last uses',
    pauseMs: 5 * SECOND,
    async run() {
      const unsaved = [...lastUses].filter(([, { saved }]) => !saved);
      // One row a transaction, so that this cannot deadlock with a revocation of several.
      for (const [id, use] of unsaved) {
        await store.write((tx) => updateCredential(tx, id, { used_at: use.at }));
        use.saved = true;
      }
    },
  };
}
