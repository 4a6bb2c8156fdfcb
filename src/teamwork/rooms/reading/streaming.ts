// A bot streams an answer by editing it, and splits a long one over several messages. Discord marks neither
// the end nor the parts, so both are inferred from timestamps. Pure.

import { MINUTE, SECOND } from '../../../platform/clock.ts';
import {
  changedAt,
  type DiscordMessage,
  isCommandResponse,
  isLoading,
  repliedTo,
  snowflakeTime,
} from '../discord/message.ts';

/** The messages of one answer, oldest first. A person's answer has one. */
export type AnswerParts = [DiscordMessage, ...DiscordMessage[]];

/** A bot's answer is finished once it has not changed for this long. */
export const SETTLE_MS = 10 * SECOND;
/** How long a bot may stall between two parts, if nobody else writes. */
const STALL_MS = 2 * MINUTE;
/** The longest time from an answer's first part to its last, so that a bot that keeps posting starts a new answer. */
const SPAN_MS = 10 * MINUTE;

export function isSettled(parts: AnswerParts, now: number): boolean {
  return (
    !parts[0].author.bot || parts.every((part) => !isLoading(part) && changedAt(part) + SETTLE_MS <= now)
  );
}

export interface AnswerSoFar {
  /** The message ids of its parts so far, oldest first. */
  ids: string[];
  /** The answer was still being written when the next message arrived. */
  inProgress: boolean;
  /** The message to which it replies. */
  repliesTo?: string;
}

/** Whether a message that names no agent is the next part of its author's answer. `previousId` is that of the message before it. */
export function continuesAnswer(
  { ids, inProgress, repliesTo }: AnswerSoFar,
  message: DiscordMessage,
  previousId: string,
): boolean {
  const [first = '0', last = '0', at] = [ids[0], ids.at(-1), snowflakeTime(message.id)];
  if (!message.author.bot || isCommandResponse(message) || at > snowflakeTime(first) + SPAN_MS) return false;
  const reference = repliedTo(message);
  if (reference) return ids.includes(reference) || (inProgress && reference === repliesTo);
  return inProgress || (previousId === last && at <= snowflakeTime(last) + STALL_MS);
}

/** The answer as it was when `message` was written. An edit long after a part was written is ignored. */
export function answerAsOf(message: DiscordMessage, parts: AnswerParts): AnswerSoFar {
  const writtenUntil = (part: DiscordMessage) => Math.min(changedAt(part), snowflakeTime(part.id) + STALL_MS);
  return {
    ids: parts.map(({ id }) => id),
    inProgress: snowflakeTime(message.id) < Math.max(...parts.map(writtenUntil)) + SETTLE_MS,
    repliesTo: repliedTo(parts[0]),
  };
}
