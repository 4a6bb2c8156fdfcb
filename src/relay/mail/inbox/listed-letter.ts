// A letter as a listing shows it: with a preview, or with its body.

import { iso } from '../../../platform/clock.ts';
import { type OpenedLetter, parseLetterId, type StoredLetter } from '../../boxes/letters.ts';
import { lengthOf, sliceText } from '../../boxes/text.ts';
import type { ListedLetter, SearchMatch } from '../results.ts';
import { toEnvelope } from './envelope.ts';
import type { InboxFilter } from './list.ts';

const PREVIEW_CHARS = 160;

interface ListingOptions {
  reader: string;
  folder: InboxFilter['folder'];
  /** The most characters of the body to give. Without it, a preview is given. */
  maxChars?: number;
  match?: SearchMatch;
}

export function toListedLetter(
  stored: StoredLetter,
  opened: OpenedLetter,
  { reader, folder, maxChars, match }: ListingOptions,
): ListedLetter {
  const isSent = folder === 'sent' || stored.box !== reader;
  // These columns are not checked against a seal, and in SQLite even a numeric column can hold text.
  const id = parseLetterId(String(stored.id)) ?? '';
  const seq = Number(isSent ? stored.sent_seq : stored.seq) || 0;
  if (opened.state === 'tampered') return { id, seq, tampered: true };
  const fetched_at = folder === 'sent' ? iso(stored.fetched_at) : undefined;
  const envelope = { ...toEnvelope(opened.seal, stored), seq, fetched_at };
  if (opened.state === 'pruned') return { ...envelope, pruned: true };

  const { content } = opened;
  const { cc, subject, body, thread, author, redacted, attachments } = content;
  // In `sent`, each cc copy shows its own recipient, since each copy has its own read state.
  const to = folder === 'sent' ? envelope.to : content.to;
  const length = lengthOf(content);
  const heading = { ...envelope, to, cc, subject, thread, length, attachments, match };
  if (maxChars === undefined)
    return { ...heading, preview: [...body.slice(0, 2 * PREVIEW_CHARS)].slice(0, PREVIEW_CHARS).join('') };
  const next_offset = length > maxChars ? maxChars : undefined;
  return { ...heading, author, redacted, ...sliceText(content, 0, maxChars), next_offset };
}
