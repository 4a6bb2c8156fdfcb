import { Refusal } from '../../../../platform/errors.ts';
import type { Message } from '../../../../platform/messages.ts';

/** What a format's reader throws. The part that it was reading is listed as unreadable, and the rest is still read. */
export function unscannable(reason: Message): Refusal {
  return new Refusal('unscannable', reason);
}

/** Ends the reading of the whole file: a limit is reached, or, without a `reason`, a parser could not be loaded. */
export class StopReading extends Error {
  readonly reason?: Message;

  constructor(reason?: Message, options?: ErrorOptions) {
    super(reason?.en, options);
    this.reason = reason;
  }
}
