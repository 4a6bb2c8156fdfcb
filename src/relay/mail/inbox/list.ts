// list_inbox: returns a page of a folder, optionally waiting until a letter matches. Listing changes no letter.

import type { z } from 'zod';
import type { Relay } from '../../../platform/context.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import { decodeCursor, encodeCursor } from '../../access/cursors.ts';
import type { RelayIdentity } from '../../access/identity.ts';
import { normalizeName } from '../../access/names.ts';
import { readBox } from '../../boxes/counters.ts';
import { openLetter, parseLetterId, type StoredLetter } from '../../boxes/letters.ts';
import type { InboxResult, ListedLetter } from '../results.ts';
import type { FOLDERS, listInbox } from '../tools.ts';
import { checkAfterSeq } from './after-seq.ts';
import { MARK_REMINDER, TRUST_NOTICES, toEnvelope } from './envelope.ts';
import { reportTampering } from './read.ts';
import { type FolderPage, findPage, seqColumn } from './search.ts';

const PREVIEW_CHARS = 160;

export async function handleListInbox(
  relay: Relay,
  args: ListArguments,
  call: ToolCall,
): Promise<InboxResult> {
  const { agent } = call.caller;
  const filter = parseInboxFilter(relay.identity, agent, args);
  await checkAfterSeq(relay, agent, filter);
  // The other folders are listed newest first, so new mail never appears on their later pages.
  const canGainLetters = filter.folder === 'unread' || filter.position === undefined;
  const page =
    args.wait_seconds && canGainLetters
      ? await waitForPage(relay, filter, args, call)
      : await listPage(relay, agent, filter, args.limit);

  const { letters, position } = page;
  return {
    letters,
    unread: (await readBox(relay.store.db, agent)).unread,
    next_cursor:
      position === undefined ? undefined : encodeCursor(relay.identity, agent, { ...filter, position }),
    notice: noticeFor(filter, letters, position !== undefined),
  };
}

async function waitForPage(
  relay: Relay,
  filter: InboxFilter,
  { limit, wait_seconds = 0 }: ListArguments,
  call: ToolCall,
): Promise<FolderPage<ListedLetter>> {
  const { agent } = call.caller;
  let { after_seq } = filter;
  const page = await relay.boxWatcher.until(call, wait_seconds, {
    key: agent,
    async attempt() {
      const box = await readBox(relay.store.db, agent);
      const found = await listPage(relay, agent, { ...filter, after_seq }, limit);
      // The next attempt reads only the letters that this one may have missed.
      after_seq = Math.max(after_seq ?? 0, filter.folder === 'sent' ? box.sent : box.seq);
      return found.letters.length > 0 || found.position !== undefined ? found : undefined;
    },
  });
  return page ?? { letters: [] };
}

async function listPage(relay: Relay, agent: string, filter: InboxFilter, limit: number) {
  const tampered: StoredLetter[] = [];
  const page = await findPage(relay, agent, filter, limit, (stored) => {
    const letter = toListedLetter(relay, filter, stored);
    if ('tampered' in letter) tampered.push(stored);
    return letter;
  });
  for (const stored of tampered) await reportTampering(relay, stored);
  return page;
}

function toListedLetter(relay: Relay, filter: InboxFilter, stored: StoredLetter): ListedLetter {
  // These two columns are not checked against a seal, and in SQLite even a numeric column can hold text.
  const [id, seq] = [parseLetterId(String(stored.id)) ?? '', Number(stored[seqColumn(filter)]) || 0];
  const opened = openLetter(relay, stored);
  if (opened.state === 'tampered') return { id, seq, tampered: true };
  const envelope = { ...toEnvelope(opened.seal, stored), seq };
  if (opened.state === 'pruned') return { ...envelope, pruned: true };

  const { to, subject, body, thread } = opened.content;
  const preview = [...body.slice(0, 2 * PREVIEW_CHARS)].slice(0, PREVIEW_CHARS).join('');
  // In `sent`, each cc copy shows its own recipient, since each copy has its own read state.
  return { ...envelope, to: filter.folder === 'sent' ? envelope.to : to, subject, preview, thread };
}

function noticeFor({ folder }: InboxFilter, letters: ListedLetter[], more: boolean): string {
  const nextPageHint = more ? ' The folder goes on: pass next_cursor as cursor.' : '';
  if (letters.length === 0) return `No letters${more ? ' yet' : ''}.${nextPageHint}`;
  if (folder === 'sent') return TRUST_NOTICES.own + nextPageHint;
  const kinds = new Set(letters.flatMap((letter) => ('from_kind' in letter ? letter.from_kind : [])));
  const trust = Array.from(kinds, (kind) => TRUST_NOTICES[kind]);
  return [...trust, 'Open each with read_letter.', MARK_REMINDER].join(' ') + nextPageHint;
}

type ListArguments = z.output<typeof listInbox.input>;

/** A listing's filters, as they are given or as a cursor carries them. */
export interface InboxFilter {
  folder: (typeof FOLDERS)[number];
  from?: string;
  thread?: string;
  query?: string;
  after_seq?: number;
  /** The `seq` at which the previous page ended. */
  position?: number;
}

function parseInboxFilter(identity: RelayIdentity, box: string, args: ListArguments): InboxFilter {
  const { folder, query, after_seq, cursor } = args;
  const [from, thread] = [args.from && normalizeName(args.from), args.thread?.trim().toLowerCase()];
  const filter = decodeCursor(identity, box, { folder, query, after_seq, from, thread }, cursor);
  return { ...filter, folder: filter.folder ?? 'unread' };
}
