// Limits what one agent's unfinished calls can hold. A call that waits keeps its connection and its request, and the
// flood limit counts only how many begin.

import { Refusal } from '../../platform/errors.ts';
import { MIB } from '../../relay/mail/files/limits.ts';

const MAX_HELD_BYTES = 64 * MIB;
/** So an agent can have 64 small calls open. */
const MIN_CALL_BYTES = MIB;

export class OpenCalls {
  readonly #held = new Map<string, number>();

  /** Returns the function that ends the call. */
  open(agent: string, requestBytes: number): () => void {
    const bytes = Math.max(requestBytes, MIN_CALL_BYTES);
    const held = () => this.#held.get(agent) ?? 0;
    if (held() + bytes > MAX_HELD_BYTES) {
      const message =
        'Too many of your calls are still open. Close some, or send with returnImmediately and poll.';
      throw new Refusal('rate_limited', message, { retry_after_seconds: 5 });
    }
    this.#held.set(agent, held() + bytes);
    return () => void this.#held.set(agent, held() - bytes);
  }
}
