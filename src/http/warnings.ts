import type { Relay } from '../platform/context.ts';
// Warnings that a caller can cause at will. Each sort has its own share of the log, so that a flood of
// one sort neither fills the disk nor hides another.

/** `sort` must come from a small set: it holds nothing that the caller chose. */
export function warnSparingly(
  { floods, log }: Relay,
  sort: (string | undefined)[],
  facts: object,
  message: string,
): Promise<void> {
  return floods.loggedFailures(JSON.stringify([message, ...sort])).then(
    () => log.warn(facts, message),
    () => {},
  );
}
