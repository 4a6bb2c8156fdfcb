// Limits that keep one caller from using up the server. They are rough, in memory and per process;
// the quota of sends, which must be exact, is counted in the database.

import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { secondsToWait } from './clock.ts';
import type { Relay } from './context.ts';
import { Refusal } from './errors.ts';
import { FairQueue } from './fair-queue.ts';

const SCANNED_BYTES_PER_REQUEST = 32 * 1024;
/** However low the limit on requests, a few letters of the largest size can pass. */
const MIN_SCANNED_BYTES = 1024 * 1024;

/** Ten letters with the most files, or with the largest. */
const FILES_PER_MINUTE = 100;
const FILE_BYTES_PER_MINUTE = 250 * 1024 * 1024;

/** Counts `amount` against a caller, and throws `rate_limited` once the limit for the minute is reached. */
type RateLimit = (caller: string, amount?: number) => Promise<void>;

export interface RateLimits {
  /** By agent, for the work on the main thread that grows with its input: parsing, scanning and searching. */
  mainThreadQueue: FairQueue;
  countRequest: RateLimit;
  countScannedBytes: RateLimit;
  /** By agent, for the files that it brings in any way. */
  countFiles: RateLimit;
  countFileBytes: RateLimit;
  /** Counted only after a key has failed, so a valid key is never blocked. */
  countFailedSignIn: RateLimit;
  countWrongPairingCode: RateLimit;
  countRegistration: RateLimit;
  /** Calls to a URL that the caller chose. */
  countOutboundCall: RateLimit;
  /**
   * Outbound calls caused by unauthenticated callers. They share one limit, since a per-host limit could be
   * avoided by varying the host.
   */
  countAnonymousOutboundCall: RateLimit;
  /** Log entries that a caller can cause at will. */
  countLoggedFailure: RateLimit;
}

declare module './context.ts' {
  interface Relay {
    rateLimits: RateLimits;
  }
}

export function createRateLimits(requestsPerMinute: number): RateLimits {
  const perMinute = (points: number, what: string) =>
    requestsPerMinute > 0 ? limit(points, what) : async () => {};
  const bytes = Math.max(MIN_SCANNED_BYTES, requestsPerMinute * SCANNED_BYTES_PER_REQUEST);
  return {
    mainThreadQueue: new FairQueue(),
    countRequest: perMinute(requestsPerMinute, 'Too many requests with this key'),
    countScannedBytes: perMinute(bytes, 'Too much text was sent with this key'),
    countFiles: perMinute(FILES_PER_MINUTE, 'Too many files were sent'),
    countFileBytes: perMinute(FILE_BYTES_PER_MINUTE, 'Too many bytes of files were sent'),
    countFailedSignIn: perMinute(60, 'Too many wrong keys from this address'),
    countWrongPairingCode: perMinute(10, 'Too many wrong codes from this address'),
    countRegistration: perMinute(20, 'Too many registrations from this address'),
    countOutboundCall: perMinute(20, 'Too many URLs for the relay to call'),
    countAnonymousOutboundCall: perMinute(200, 'Too many new apps for the relay to look up'),
    countLoggedFailure: perMinute(10, 'Too many failed sign-ins'),
  };
}

function limit(points: number, what: string): RateLimit {
  const limiter = new RateLimiterMemory({ points, duration: 60 });
  return async (caller, amount = 1) => {
    try {
      await limiter.consume(caller, amount);
    } catch (rejection) {
      if (!(rejection instanceof RateLimiterRes)) throw rejection;
      const seconds = secondsToWait(rejection.msBeforeNext);
      const message = `${what} in one minute. Wait ${seconds} seconds, then try again.`;
      throw new Refusal('rate_limited', message, { retry_after_seconds: seconds });
    }
  };
}

/**
 * For a warning that a caller can cause at will. Each message and category has its own limit, so that a flood of one
 * neither fills the disk nor hides another. `category` must come from a small set that the caller cannot add to.
 */
export function warnThrottled(
  { rateLimits, log }: Relay,
  category: (string | undefined)[],
  fields: object,
  message: string,
): Promise<void> {
  return rateLimits.countLoggedFailure(JSON.stringify([message, ...category])).then(
    () => log.warn(fields, message),
    () => {},
  );
}
