// A bot streams an answer by editing it, and splits a long one over several messages. Discord marks neither
// the end nor the parts, so both are told from the times. Pure.

import { MINUTE, SECOND } from '../../platform/clock.ts';
import { changedAt, isCommandResponse, isLoading, type Message, madeAt, repliedTo } from './message.ts';

/** The messages of one answer, oldest first. A person's answer has one. */
export type Parts = [Message, ...Message[]];

/** A bot's answer is finished once it has not changed for this long. */
export const SETTLE_MS = 10 * SECOND;
/** How long a bot may stall between two parts, if nobody else writes. */
const STALL_MS = 2 * MINUTE;
/** From the first part to the last, so that a bot that never stops is not writing one answer. */
const SPAN_MS = 10 * MINUTE;

export function isSettled(parts: Parts, now: number): boolean {
  return (
    !parts[0].author.bot || parts.every((part) => !isLoading(part) && changedAt(part) + SETTLE_MS <= now)
  );
}

export interface Answer {
  /** Of its parts so far, oldest first. */
  ids: string[];
  /** It was still being written when the message came. */
  inProgress: boolean;
  /** The message to which it replies. */
  repliesTo?: string;
}

/** Whether a message that names no agent is the next part of its author's answer. `previousId` is the channel's. */
export function continues(
  { ids, inProgress, repliesTo }: Answer,
  message: Message,
  previousId: string,
): boolean {
  const [first = '0', last = '0', at] = [ids[0], ids.at(-1), madeAt(message.id)];
  if (!message.author.bot || isCommandResponse(message) || at > madeAt(first) + SPAN_MS) return false;
  const reference = repliedTo(message);
  if (reference) return ids.includes(reference) || (inProgress && reference === repliesTo);
  return inProgress || (previousId === last && at <= madeAt(last) + STALL_MS);
}

/** The answer as a later message finds it. An edit from long after its writing says nothing of that time. */
export function asFoundBy(message: Message, parts: Parts): Answer {
  const writtenUntil = (part: Message) => Math.min(changedAt(part), madeAt(part.id) + STALL_MS);
  return {
    ids: parts.map(({ id }) => id),
    inProgress: madeAt(message.id) < Math.max(...parts.map(writtenUntil)) + SETTLE_MS,
    repliesTo: repliedTo(parts[0]),
  };
}
