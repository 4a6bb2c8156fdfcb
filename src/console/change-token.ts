// The state of things at a glance. An open page asks for its pulse once a second, and is drawn again when
// that has changed. Nothing waits for an answer, so no connection is held and no shutdown is kept waiting.

import { createHash } from 'node:crypto';
import { SECOND } from '../platform/clock.ts';
import type { Relay } from '../platform/context.ts';
import type { ConsoleSection } from './section.ts';

export interface ConsoleState {
  /** Each section's count, in their order. */
  counts: number[];
  pulse: string;
}

/** Pages are drawn again this often in any case, since their times age. */
const STALE_MS = 20 * SECOND;

export async function readConsoleState(relay: Relay, sections: ConsoleSection[]): Promise<ConsoleState> {
  const logged = relay.store.db.selectFrom('activity').select('id').orderBy('id', 'desc').limit(1);
  const [counts, ...pulses] = await Promise.all([
    Promise.all(sections.map((section) => section.pendingCount?.(relay) ?? 0)),
    logged.execute(),
    ...sections.map((section) => section.changeToken?.(relay)),
  ]);
  const state = JSON.stringify([counts, pulses, Math.floor(relay.clock.now() / STALE_MS)]);
  return { counts, pulse: createHash('sha256').update(state).digest('base64url') };
}
