// list_inbox: returns a page of a folder, optionally waiting until a letter matches. Listing marks no letter as read.

import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import { decodeCursor, encodeCursor } from '../../access/cursors.ts';
import type { RelayIdentity } from '../../access/identity.ts';
import { normalizeName } from '../../access/names.ts';
import { readBox } from '../../boxes/counters.ts';
import { openLetter, type StoredLetter } from '../../boxes/letters.ts';
import { lengthOf } from '../../boxes/text.ts';
import type { InboxResult, ListedLetter } from '../results.ts';
import { DEFAULT_PAGE, type FOLDERS, type listInbox, MAX_PAGE_LETTERS } from '../tools.ts';
import { checkAfterSeq } from './after-seq.ts';
import { type FetchedLetter, recordFetched } from './fetched.ts';
import { folderOrder } from './folders.ts';
import { noticeFor } from './list-notice.ts';
import { toListedLetter } from './listed-letter.ts';
import { reportTampering } from './read.ts';
import { type FolderPage, findPage } from './search.ts';

type ListArguments = z.output<typeof listInbox.input>;

/** A listing's filters, as they are given or as a cursor carries them. */
export interface InboxFilter {
  folder: (typeof FOLDERS)[number];
  from?: string;
  thread?: string;
  query?: string;
  after_seq?: number;
  /** Where the previous page ended: see `folderOrder`. */
  position?: number;
}

/** A cursor carries these too, but a later call may change them. */
type Listing = InboxFilter & Pick<ListArguments, 'bodies' | 'max_chars'>;

export async function handleListInbox(
  relay: Relay,
  args: ListArguments,
  call: ToolCall,
): Promise<InboxResult> {
  const { agent } = call.caller;
  const listing = parseListing(relay.identity, agent, args);
  if (listing.folder === 'thread') checkThreadFilter(listing);
  else await checkAfterSeq(relay, agent, listing);
  const limit =
    args.limit ?? (listing.bodies || listing.folder === 'thread' ? MAX_PAGE_LETTERS : DEFAULT_PAGE.letters);
  // New mail never appears on the later pages of a folder that is listed newest first.
  const canGainLetters = folderOrder(listing).oldestFirst || listing.position === undefined;
  const { letters, position } =
    args.wait_seconds && canGainLetters
      ? await waitForPage(relay, listing, { limit, seconds: args.wait_seconds }, call)
      : await listPage(relay, agent, listing, limit);

  return {
    letters,
    unread: (await readBox(relay.store.db, agent)).unread,
    next_cursor:
      position === undefined ? undefined : encodeCursor(relay.identity, agent, { ...listing, position }),
    notice: noticeFor(agent, listing, letters, position !== undefined),
  };
}

async function waitForPage(
  relay: Relay,
  listing: Listing,
  { limit, seconds }: { limit: number; seconds: number },
  call: ToolCall,
): Promise<FolderPage<ListedLetter>> {
  const { agent } = call.caller;
  const { folder } = listing;
  let { after_seq } = listing;
  const page = await relay.boxWatcher.until(call, seconds, {
    key: agent,
    async attempt() {
      const box = await readBox(relay.store.db, agent);
      const found = await listPage(relay, agent, { ...listing, after_seq }, limit);
      // The next attempt reads only the letters that this one may have missed.
      if (folder !== 'thread') after_seq = Math.max(after_seq ?? 0, folder === 'sent' ? box.sent : box.seq);
      return found.letters.length > 0 || found.position !== undefined ? found : undefined;
    },
  });
  return page ?? { letters: [] };
}

/** A body that does not fit starts the next page. Only one that is longer than a whole page is cut. */
async function listPage(
  relay: Relay,
  reader: string,
  listing: Listing,
  limit: number,
): Promise<FolderPage<ListedLetter>> {
  const { folder, bodies, max_chars = DEFAULT_PAGE.chars } = listing;
  const tampered: StoredLetter[] = [];
  const fetched: FetchedLetter[] = [];
  let chars = 0;
  const page = await findPage(relay, reader, listing, limit, (stored, match) => {
    const opened = openLetter(relay, stored);
    if (opened.state === 'tampered') tampered.push(stored);
    if (opened.state === 'valid' && bodies) {
      const length = lengthOf(opened.content);
      if (chars > 0 && chars + length > max_chars) return undefined;
      chars += length;
      const { id, box, fetched_at } = stored;
      if (box === reader) fetched.push({ id, box, fetched_at });
    }
    return toListedLetter(stored, opened, {
      reader,
      folder,
      maxChars: bodies ? max_chars : undefined,
      match,
    });
  });
  for (const stored of tampered) await reportTampering(relay, stored);
  await recordFetched(relay, fetched);
  return page;
}

function parseListing(identity: RelayIdentity, box: string, args: ListArguments): Listing {
  const { folder, query, after_seq, cursor } = args;
  const [from, thread] = [args.from && normalizeName(args.from), args.thread?.trim().toLowerCase()];
  const given: Partial<Listing> = { folder, query, after_seq, from, thread };
  const listing = decodeCursor(identity, box, given, cursor);
  return {
    ...listing,
    folder: listing.folder ?? 'unread',
    bodies: args.bodies ?? listing.bodies,
    max_chars: args.max_chars ?? listing.max_chars,
  };
}

function checkThreadFilter({ thread, after_seq }: InboxFilter): void {
  if (thread === undefined)
    throw new Refusal('invalid_argument', 'folder: "thread" needs thread. Take it from a letter.');
  if (after_seq !== undefined)
    throw new Refusal(
      'invalid_argument',
      'after_seq does not apply to folder: "thread", since sent and received letters are numbered apart. Leave it out, or use folder: "all".',
    );
}
