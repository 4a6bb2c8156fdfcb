// The injectable clock, and units of time. Instants are Unix milliseconds until they are shown.

import { setTimeout } from 'node:timers/promises';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A stored time further in the future than this comes from a wrong clock or an edited row, and is not waited for. */
export const MAX_SKEW_MS = DAY;

export interface Clock {
  now(): number;
  /** Resolves after `ms`, or as soon as `signal` aborts. */
  sleep(ms: number, signal: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep: (ms, signal) => setTimeout(Math.max(0, ms), undefined, { signal }).catch(() => {}),
};

export function iso(instant: number): string;
export function iso(instant: number | null | undefined): string | undefined;
export function iso(instant: number | null | undefined): string | undefined {
  return typeof instant === 'number' ? new Date(instant).toISOString() : undefined;
}

/** The UTC date, for alerts that are raised at most once a day. */
export function utcDate(instant: number): string {
  return iso(instant).slice(0, 10);
}

/** Whole seconds to wait, as `retry_after_seconds` gives them: rounded up, and never zero. */
export function secondsToWait(ms: number): number {
  return Math.max(1, Math.ceil(ms / SECOND));
}
