// Limits what one agent's unfinished calls can hold. A call that waits keeps its connection and its request, and the
// flood limit counts only how many begin.

import { Refusal } from '../platform/errors.ts';

const MIB = 1024 * 1024;
const MAX_HELD_BYTES = 64 * MIB;
/** So an agent can have 64 small calls open. */
const MIN_CALL_BYTES = MIB;

export interface OpenCall {
  /** While its body arrives. A small one is let through, so that a refusal can have the request's id. */
  reserve(bytes: number): void;
  /** Once its request is read. */
  start(bytes: number): void;
  close(): void;
}

export class OpenCalls {
  readonly #held = new Map<string, number>();
  readonly #advice: string;

  /** `advice` is for an agent that is refused. */
  constructor(advice: string) {
    this.#advice = advice;
  }

  open(agent: string): OpenCall {
    let own = 0;
    const hold = (bytes: number) => {
      const total = (this.#held.get(agent) ?? 0) - own + bytes;
      if (total > MAX_HELD_BYTES) {
        const message = `Too many of your calls are still open. ${this.#advice}`;
        throw new Refusal('rate_limited', message, { retry_after_seconds: 5 });
      }
      this.#held.set(agent, total);
      own = bytes;
    };
    return {
      reserve(bytes) {
        if (bytes > Math.max(own, MIN_CALL_BYTES)) hold(bytes);
      },
      start: (bytes) => hold(Math.max(bytes, MIN_CALL_BYTES)),
      close: () => hold(0),
    };
  }
}
