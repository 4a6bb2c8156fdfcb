// The notice of a listing. A model pays for it on every page, so it says only what applies to that page.

import { countCharacters } from '../../boxes/text.ts';
import type { ListedLetter } from '../results.ts';
import { FILES_HINT, MARK_REMINDER, TRUST_NOTICES } from './envelope.ts';
import type { InboxFilter } from './list.ts';

export function noticeFor(
  agent: string,
  filter: InboxFilter,
  letters: ListedLetter[],
  more: boolean,
): string {
  if (letters.length === 0)
    return more ? 'No match yet. To search on, pass next_cursor as cursor.' : explainEmptyPage(agent, filter);

  const sealed = letters.filter((letter) => 'from' in letter);
  const isOwn = ({ from }: { from: string }) =>
    filter.folder === 'sent' || (filter.folder === 'thread' && from === agent);
  const hasShortPreview = sealed.some(
    (letter) => 'preview' in letter && countCharacters(letter.preview) < letter.length,
  );
  const sentences = [
    ...sealed.map((letter) => TRUST_NOTICES[isOwn(letter) ? 'own' : letter.from_kind]),
    sealed.some((letter) => 'forwarded' in letter && letter.forwarded) && TRUST_NOTICES.forwarded,
    hasShortPreview && 'For whole texts, pass bodies: true or call read_letter.',
    sealed.some((letter) => 'next_offset' in letter && letter.next_offset) &&
      'This body is cut at max_chars: for the rest, call read_letter with next_offset as offset.',
    sealed.some((letter) => 'attachments' in letter && letter.attachments) && FILES_HINT,
    letters.some((letter) => 'tampered' in letter || !(letter.read || 'pruned' in letter || isOwn(letter))) &&
      MARK_REMINDER,
    more && 'For more, pass next_cursor as cursor.',
  ];
  return [...new Set(sentences)].filter(Boolean).join(' ');
}

function explainEmptyPage(agent: string, filter: InboxFilter): string {
  const { folder, from, thread, query, after_seq, position } = filter;
  if (position !== undefined) return 'No more letters.';
  if (folder === 'sent' && from !== undefined && from !== agent)
    return 'No letters: all in sent are from you. Leave from out.';

  const filters = Object.entries({ from, thread, query, after_seq })
    .filter(([, value]) => value !== undefined)
    .map(([name]) => name);
  const sentences = [
    `No letters in the ${folder} folder${filters.length > 0 ? ` for this ${filters.join(' and ')}` : ''}.`,
    adviceOnFolder(filter),
    query !== undefined && 'Every word of query must match: try fewer.',
    from !== undefined && 'get_status lists the names.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function adviceOnFolder({ folder, thread }: InboxFilter): string {
  if (folder === 'thread')
    return "thread must be the `thread` of a letter of yours, which is seldom that letter's id.";
  if (thread !== undefined) return 'folder: "thread" has all that you sent and received in it, read or not.';
  if (folder === 'unread') return 'Read ones are in folder: "all".';
  return folder === 'all' ? 'Your own are in folder: "sent".' : 'Those you received are in folder: "all".';
}
