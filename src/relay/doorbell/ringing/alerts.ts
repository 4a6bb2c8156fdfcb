// What the owner is told about bells.

import { iso, MINUTE, utcDate } from '../../../platform/clock.ts';
import { composeMessage, type Message } from '../../../platform/messages.ts';
import { shouldAlertOwner } from '../../../platform/retry.ts';
import type { Alert } from '../../alerts/raise.ts';
import { type BellWithRateLimits, bellGroupOf, type WithStateId } from '../settings.ts';
import { messages } from './messages.ts';
import { type BellState, STALL_MS } from './schedule.ts';

type Bell = WithStateId<BellWithRateLimits>;

const page = '/access/bells';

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
  const reason = String(after.last_error);
  const data = { agent, bell, reason };
  if (after.paused_at !== null) {
    const fix = kind === 'subscription' ? messages.subscribeOrResume : messages.fixAndResume;
    const text = joinLines(messages.paused(bell, agent, reason), fix(agent));
    // An agent can resume its own subscription, and so could cause this alert repeatedly.
    const limit = kind === 'subscription' ? once : undefined;
    return { type: 'bell.paused', title: messages.pausedTitle, text, page, data, once: limit };
  }
  const failing = { type: 'bell.failing', title: messages.failingTitle, page, data, once };
  // The app rejected the ring with "do not resend". One rejection is normal, but repeated ones mean it is never woken.
  if (after.pending_id === null)
    return before.last_error === null
      ? undefined
      : { ...failing, text: messages.rejected(bell, agent, reason) };
  if (shouldAlertOwner(before) || !shouldAlertOwner(after)) return undefined;
  const advice = kind === 'watch' ? messages.checkWatchCommand : messages.tryIt(agent);
  return { ...failing, text: joinLines(messages.failing(bell, agent, reason), advice) };
}

export function overBudgetAlert(
  overBudget: Bell,
  { budget, until }: { budget: string; until: number },
  now: number,
): Alert {
  const { agent, id: bell } = overBudget;
  return {
    type: 'bell.over_budget',
    title: messages.overBudgetTitle,
    text: messages.overBudget(bell, agent, budget, iso(until)),
    page,
    data: { agent, bell, budget, until: iso(until) },
    once: onceToday(overBudget, now),
  };
}

export function stalledAlert({ agent, id: bell, kind }: Bell): Alert {
  const advice = kind === 'watch' ? messages.checkOpenApp : messages.ringAgain(agent);
  return {
    type: 'bell.stalled',
    title: messages.stalledTitle,
    text: joinLines(messages.stalled(bell, agent, STALL_MS / MINUTE), advice),
    page,
    data: { agent, bell },
  };
}

export function doorbellDownAlert(lastAlive: number | undefined, now: number): Alert {
  return {
    type: 'doorbell.down',
    title: messages.downTitle,
    text: joinLines(lastAlive ? messages.downSince(iso(lastAlive)) : messages.down, messages.startDoorbell),
    page,
    data: { since: iso(lastAlive) },
    once: `${lastAlive}:${utcDate(now)}`,
  };
}

function joinLines(...lines: Message[]): Message {
  return composeMessage((language) => lines.map((line) => line[language]).join('\n'));
}

function onceToday(bell: Bell, now: number): string {
  return `${bellGroupOf(bell)}:${utcDate(now)}`;
}
