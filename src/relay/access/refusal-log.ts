// Writes refused calls to the activity log. It records each refusal's code, but not its message.

import { doneWithin } from '../../platform/abort.ts';
import { SECOND } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal, unavailableRefusal } from '../../platform/errors.ts';
import { createBatcher } from '../../platform/store/batcher.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { type ActivityEvent, recordActivity } from './activity.ts';

/** The longest that the response waits for the log write, which a locked database can delay. */
const WRITE_TIMEOUT_MS = SECOND;

/** What the activity log keeps of a refused tool call, sign-in or room message. */
export interface LoggedRefusal {
  code: string;
  /** Set where the code alone would mislead the owner. */
  cause?: 'receive_only' | 'consent_denied';
  agent?: string;
  key_id?: string;
  tool?: string;
  /** The kinds of a leak's findings. */
  kinds?: string[];
  /** The OAuth step, and the redirect host of its app. */
  step?: string;
  client?: string;
  reason?: string;
  author_id?: string;
}

/** The quota is 0, which the owner must not take for one that was spent. */
export class ReceiveOnlyRefusal extends Refusal {}

/** Returns what to tell the caller: the refusal itself, or `unavailable` for any other error. */
export async function logRefusal(
  relay: Relay,
  { agent, keyId: key_id }: Caller,
  tool: string | undefined,
  error: unknown,
): Promise<Refusal> {
  if (!(error instanceof Refusal)) {
    relay.log.error({ err: error, agent, tool }, 'a call failed');
    return unavailableRefusal();
  }
  // Logging these would turn a flood of requests into a flood of writes.
  if (error.code === 'rate_limited') return error;

  const { code, details } = error;
  const findings = details.findings as { kind: string }[] | undefined;
  const kinds = findings && [...new Set(findings.map(({ kind }) => kind))];
  const cause = error instanceof ReceiveOnlyRefusal ? 'receive_only' : undefined;
  await write(relay, { agent, key_id, tool, code, kinds, cause });
  return error;
}

/** Nothing limits how often a caller fails to sign in, so only a few failures a minute are logged for each `source`. */
export function logFailedSignIn(relay: Relay, source: string, refusal: LoggedRefusal): Promise<void> {
  return relay.rateLimits.countLoggedFailure(source).then(
    () => write(relay, refusal),
    () => {},
  );
}

async function write(relay: Relay, refusal: LoggedRefusal): Promise<void> {
  const { agent, tool, code } = refusal;
  const written = batcherFor(relay)({ event: 'refusal', ...refusal }).catch((err) =>
    relay.log.error({ err, agent, tool, code }, 'a refusal could not be logged'),
  );
  await doneWithin(WRITE_TIMEOUT_MS, written);
}

const batchers = new WeakMap<Relay, (event: ActivityEvent) => Promise<unknown>>();

/** Concurrent refusals share one transaction, so that letters are not delayed by one disk flush per refusal. */
function batcherFor(relay: Relay) {
  const batcher =
    batchers.get(relay) ??
    createBatcher<ActivityEvent, unknown>({
      capacity: 100,
      weigh: () => 1,
      async run(events) {
        await relay.store.write((tx) => recordActivity(tx, relay.clock.now(), ...events));
        return events;
      },
    });
  batchers.set(relay, batcher);
  return batcher;
}
