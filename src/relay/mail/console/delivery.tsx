// What became of one copy of a letter, and the verdict on its seal.

import type { JSX } from 'hono/jsx/jsx-runtime';
import { useLanguage, useMessages } from '../../../console/language.ts';
import { formatDuration, Time } from '../../../console/time.tsx';
import { isRoom } from '../../access/names.ts';
import type { DeliveredLetter } from './conversation.ts';
import { messages } from './letter-messages.ts';

export function Timeline({ stored, state, rungAt, toContact }: DeliveredLetter): JSX.Element {
  const { box, stored_at, fetched_at, read_at, quiet } = stored;
  const [t, language] = [useMessages(messages), useLanguage()];
  const reached = (step: string, at: number) => (
    <li class="reached">
      {step} <Time at={at}>+{formatDuration(at - stored_at, language)}</Time>
    </li>
  );
  // A room or a contact has no bell. There, `read_at` is when the letter was posted or delivered.
  const outward = isRoom(box)
    ? [t.posted, t.notPosted]
    : toContact
      ? [t.delivered, t.notYetDelivered]
      : undefined;
  const [read = t.read, unread = t.unread] = outward ?? [];
  const awaitsRing = read_at === null && !outward;
  // A letter that was given up keeps its text, and its contact may have been removed since.
  const neverRead = state === 'pruned' && !toContact ? t.erasedUnread : t.notDelivered;
  return (
    <ol class="timeline" aria-label={t.timeline}>
      <li class="reached">{t.sent}</li>
      {rungAt !== undefined && reached(t.rung, rungAt)}
      {rungAt === undefined && (quiet ? <li>{t.quiet}</li> : awaitsRing && <li>{t.notRung}</li>)}
      {fetched_at !== null && !toContact && reached(t.fetched, fetched_at)}
      {read_at ? reached(read, read_at) : <li>{read_at === null ? unread : neverRead}</li>}
    </ol>
  );
}

/** Shows the server's check of the seal, until the browser replaces it with the result of its own check. */
export function SealBadge({ stored: { id, box, seq, sender, thread }, state }: DeliveredLetter): JSX.Element {
  const t = useMessages(messages);
  const columns = { 'data-box': box, 'data-seq': seq, 'data-from': sender, 'data-thread': thread };
  const isBroken = state === 'tampered';
  return (
    <span
      id={`${state}-${id}`}
      class={`badge ${isBroken ? 'bad' : 'calm'}`}
      data-seal={id}
      {...columns}
      data-keep
    >
      {isBroken ? t.sealBroken : t.sealed}
    </span>
  );
}
