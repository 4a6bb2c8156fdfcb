// What the owner is told about bells.

import { iso, MINUTE, utcDate } from '../../../platform/clock.ts';
import { shouldAlertOwner } from '../../../platform/retry.ts';
import type { Alert } from '../../alerts/raise.ts';
import { type Bell, bellGroupOf } from '../settings.ts';
import { type BellState, STALL_MS } from './schedule.ts';

/** The alert for a failed ring, if one is due, given the bell's state before and after it. */
export function failedRingAlert(
  failed: Bell,
  before: BellState,
  after: BellState,
  now: number,
): Alert | undefined {
  if (before.paused_at !== null) return undefined;
  const { agent, id: bell, kind } = failed;
  const once = onceToday(failed, now);
  const reason = after.last_error;
  const data = { agent, bell, reason };
  if (after.paused_at !== null) {
    const fix =
      kind === 'subscription'
        ? 'Ask the app to subscribe again, or'
        : 'Fix its target, or fix its settings and restart the doorbell. Then';
    const text = `The bell ${bell} is paused, so it no longer wakes ${agent}: ${reason}.\n${fix} run: waxbell bell resume ${agent}`;
    // An agent can resume its own subscription, and so could cause this alert repeatedly.
    return { type: 'bell.paused', text, data, once: kind === 'subscription' ? once : undefined };
  }
  // The app rejected the ring with "do not resend". One rejection is normal, but repeated ones mean it is never woken.
  if (after.pending_id === null) {
    if (before.last_error === null) return undefined;
    const text = `The bell ${bell} is failing to wake ${agent}: ${reason}. The next letter rings again.\nIf that fails too, ask the app to subscribe again.`;
    return { type: 'bell.failing', text, data, once };
  }
  if (shouldAlertOwner(before) || !shouldAlertOwner(after)) return undefined;
  const text = `The bell ${bell} is failing to wake ${agent}: ${reason}. It will be retried for a day.\nTo try it yourself, run: waxbell bell test ${agent}`;
  return { type: 'bell.failing', text, data, once };
}

export function overBudgetAlert(
  overBudget: Bell,
  { budget, until }: { budget: string; until: number },
  now: number,
): Alert {
  const { agent, id: bell } = overBudget;
  return {
    type: 'bell.over_budget',
    text: `The bell ${bell} has spent its ${budget}, so the next ring waits until ${iso(until)}. Agents may be answering each other in a loop.\nTo see who writes, run: waxbell log --since 1h\nTo stop the rings, run: waxbell bell pause ${agent}`,
    data: { agent, bell, budget, until: iso(until) },
    once: onceToday(overBudget, now),
  };
}

export function stalledAlert({ agent, id: bell }: Bell): Alert {
  return {
    type: 'bell.stalled',
    text: `${agent} still has unread mail ${STALL_MS / MINUTE} minutes after the bell ${bell} rang for it. Check that its routine runs and calls mark_read.\nTo ring again, run: waxbell bell test ${agent}`,
    data: { agent, bell },
  };
}

export function doorbellDownAlert(lastAlive: number | undefined, now: number): Alert {
  return {
    type: 'doorbell.down',
    text: `No doorbell ${lastAlive ? `has run since ${iso(lastAlive)}` : 'is running'}. Letters are stored, but nobody is woken.\nStart it with: waxbell doorbell`,
    data: { since: iso(lastAlive) },
    once: `${lastAlive}:${utcDate(now)}`,
  };
}

function onceToday(bell: Bell, now: number): string {
  return `${bellGroupOf(bell)}:${utcDate(now)}`;
}
