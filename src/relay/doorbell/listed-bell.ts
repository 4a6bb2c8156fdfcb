// How one bell is doing, as the owner is shown it.

import { iso } from '../../platform/clock.ts';
import type { Context } from '../../platform/context.ts';
import { readBox } from '../boxes/counters.ts';
import { agentsUnableToRead, type CannotReadReason } from './can-read.ts';
import { isRetrying, nextRingAt } from './ringing/schedule.ts';
import { effectiveBellState, findExhaustedRingBudget } from './ringing/state.ts';
import type { BellWithRateLimits, WithStateId } from './settings.ts';
import { groupBellOf } from './subscriptions/bells.ts';

export interface ListedBell {
  id: string;
  agent: string;
  kind: string;
  /** `failing`: its latest ring or test failed, and there is nothing to retry. */
  state: 'ready' | 'retrying' | 'failing' | 'over_budget' | 'paused' | 'not_loaded' | CannotReadReason;
  paused_by?: 'owner' | 'doorbell';
  /** Set once a test has been accepted. */
  passed_test?: true;
  last_ring_at?: string;
  next_ring_at?: string;
  failures: number;
  last_error?: string;
}

export async function toListedBell(
  { store: { db }, clock }: Context,
  bell: WithStateId<BellWithRateLimits>,
): Promise<ListedBell> {
  const now = clock.now();
  const [state, unread, exhaustedBudget, unableToRead] = await Promise.all([
    effectiveBellState(db, bell),
    readBox(db, bell.agent),
    findExhaustedRingBudget(db, bell, now),
    agentsUnableToRead(db, bell.agent),
  ]);
  const cannotRead = unableToRead.get(bell.agent);
  const isGroup = bell.id === groupBellOf(bell.agent).id;
  const due = cannotRead || isGroup ? undefined : nextRingAt(state, unread, bell.merge_seconds);
  const conditions = [
    ['paused', state.paused_at !== null],
    [cannotRead, cannotRead !== undefined],
    ['over_budget', exhaustedBudget !== undefined],
    ['retrying', state.failures > 0 && isRetrying(state, unread)],
    ['failing', state.last_error !== null],
  ] as const;
  return {
    id: bell.id,
    agent: bell.agent,
    kind: bell.kind,
    state: conditions.find(([, holds]) => holds)?.[0] ?? 'ready',
    paused_by: state.paused_by ?? undefined,
    passed_test: state.passed_test ? true : undefined,
    last_ring_at: iso(state.rung_at || undefined),
    next_ring_at: due === undefined ? undefined : iso(Math.max(due, exhaustedBudget?.until ?? now)),
    failures: state.failures,
    last_error: state.last_error ?? undefined,
  };
}
