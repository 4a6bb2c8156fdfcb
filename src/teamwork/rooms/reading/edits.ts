// Polling does not report edits, so messages that have been read are read again. An answer that has changed and
// settled becomes a further letter, in one transaction with its new digests, so each version arrives once.

import { withDeliveryLease } from '../../../platform/retry.ts';
import { MESSAGES_PER_PAGE } from '../discord/channel.ts';
import { compareSnowflakes, type DiscordMessage, isBlank } from '../discord/message.ts';
import type { RoomStep } from '../faults.ts';
import { SNOWFLAKE } from '../settings.ts';
import { isFromListedAuthor, prepareAnswer, type ReadingContext, storeAnswer } from './answers.ts';
import {
  messageDigest,
  nextDueForEditCheck,
  postponeChecks,
  replaceDigest,
  type SeenMessage,
  seenPartsOf,
} from './seen.ts';
import { type AnswerParts, isSettled } from './streaming.ts';

/** Checks the oldest answer that is due, and the others on its page. */
export async function checkForEdits(reading: ReadingContext, stopping: AbortSignal): Promise<RoomStep> {
  const { store, clock } = reading.relay;
  const due = await nextDueForEditCheck(store.db, reading.channel.bot.channelId, clock.now());
  if (!due) return 'done';
  // Fetches under the lease. Otherwise this replica could deliver an older text after another delivered a newer one.
  const options = { lease: reading.room.name, stopping };
  const held = await withDeliveryLease(reading.relay, options, ({ signal }) =>
    checkPage(reading, due, signal),
  );
  return held ? 'done' : 'busy';
}

async function checkPage(reading: ReadingContext, due: SeenMessage, signal: AbortSignal): Promise<void> {
  const { store, clock } = reading.relay;
  const now = clock.now();
  const { messages, covers } = await fetchParts(reading, due, signal);
  const checked: string[] = [];
  const rows = await seenPartsOf(store.db, [due.first_id, ...messages.map(({ id }) => id)]);
  for (const firstId of new Set([due.first_id, ...rows.map(({ first_id }) => first_id)])) {
    const seen = rows.filter(({ first_id }) => first_id === firstId);
    if (signal.aborted) return;
    if (!seen.every(({ message_id }) => covers(message_id))) continue;
    await deliverIfChanged(reading, seen, messages, now, signal);
    checked.push(firstId);
  }
  await store.write((tx) => postponeChecks(tx, [due.first_id, ...checked], now));
}

/** Fetches pages from an answer's first part to its last. A part that `covers` accepts but `messages` lacks was deleted. */
async function fetchParts(
  reading: ReadingContext,
  { channel_id, first_id }: SeenMessage,
  signal: AbortSignal,
) {
  const messages: DiscordMessage[] = [];
  const lastId = (await seenPartsOf(reading.relay.store.db, [first_id])).at(-1)?.message_id;
  if (!lastId || !SNOWFLAKE.test(first_id)) return { messages, covers: () => false };
  for (let after = String(BigInt(first_id) - 1n); ; ) {
    const page = await reading.channel.messagesIn(channel_id, after, signal);
    messages.push(...page);
    const end = page[MESSAGES_PER_PAGE - 1]?.id;
    if (!end || compareSnowflakes(lastId, end) <= 0)
      return { messages, covers: (id: string) => !end || compareSnowflakes(id, end) <= 0 };
    after = end;
  }
}

async function deliverIfChanged(
  reading: ReadingContext,
  seen: SeenMessage[],
  messages: DiscordMessage[],
  now: number,
  signal: AbortSignal,
): Promise<void> {
  const found = seen.flatMap((row) => {
    const part = messages.find(({ id }) => id === row.message_id);
    return part && isFromListedAuthor(reading, part)
      ? [{ row, part, digest: messageDigest(reading.relay, part) }]
      : [];
  });
  const changed = found.filter(({ row, digest }) => row.digest !== digest);
  const [first, ...rest] = found.map(({ part }) => part);
  // Without the Message Content intent every message looks as if it had been emptied.
  if (!first || changed.every(({ part }) => isBlank(part)) || !isSettled([first, ...rest], now)) return;

  const parts: AnswerParts = [first, ...rest.filter(({ author }) => author.id === first.author.id)];
  const answer = await prepareAnswer(reading, parts, signal);
  await reading.relay.store.write(async (tx) => {
    for (const { row, digest } of changed) if (!(await replaceDigest(tx, row, digest))) return;
    if (answer) await storeAnswer(reading, tx, parts, answer);
  });
}
