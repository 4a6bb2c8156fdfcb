// list_inbox: a page of a folder, at once or as soon as it holds something. Listing changes nothing.

import type { z } from 'zod';
import { withAbort } from '../../../platform/abort.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { ToolCall } from '../../../platform/tools/tool.ts';
import { decodeCursor, encodeCursor } from '../../access/cursors.ts';
import type { Identity } from '../../access/identity.ts';
import { normalizeName } from '../../access/names.ts';
import { readBox } from '../../boxes/counters.ts';
import { openLetter, parseLetterId, type StoredLetter } from '../../boxes/letters.ts';
import type { InboxResult, ListedLetter } from '../results.ts';
import type { FOLDERS, listInbox } from '../tools.ts';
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
  const selection = parseInboxFilter(relay.identity, agent, args);
  await checkAfterSeq(relay, agent, selection);
  // New mail never lies beyond a cursor that runs from new to old.
  const canGrow = selection.folder === 'unread' || selection.position === undefined;
  const page =
    args.wait_seconds && canGrow
      ? await awaitPage(relay, selection, args, call)
      : await listPage(relay, agent, selection, args.limit);

  const { letters, position } = page;
  return {
    letters,
    unread: (await readBox(relay.store.db, agent)).unread,
    next_cursor:
      position === undefined ? undefined : encodeCursor(relay.identity, agent, { ...selection, position }),
    notice: noticeFor(selection, letters, position !== undefined),
  };
}

/** A restore takes a box's numbers back. A reader that kept a later one would miss the letters that reuse them. */
async function checkAfterSeq({ store }: Relay, agent: string, { folder, after_seq }: InboxFilter) {
  if (after_seq === undefined) return;
  const box = await readBox(store.db, agent);
  const last = folder === 'sent' ? box.sent : box.seq;
  if (after_seq <= last) return;
  throw new Refusal(
    'invalid_argument',
    `after_seq is beyond the last letter, whose seq is ${last}. The relay may have been restored from a backup. Call again without it.`,
  );
}

async function awaitPage(
  relay: Relay,
  selection: InboxFilter,
  args: ListArguments,
  call: ToolCall,
): Promise<FolderPage<ListedLetter>> {
  const { store, clock, watch } = relay;
  const over = new AbortController();
  clock.sleep((args.wait_seconds ?? 0) * SECOND, over.signal).then(() => over.abort());

  return withAbort({ signals: [call.signal, over.signal] }, async (signal) => {
    let unsearched = selection;
    for (;;) {
      // Seen before the search, so that a letter which arrives during it counts as a move.
      const seen = await readBox(store.db, call.caller.agent);
      const page = await listPage(relay, seen.name, unsearched, args.limit);
      if (page.letters.length > 0 || page.position !== undefined) return page;
      if (!(await watch.moved(seen, signal))) return page;
      await call.recheckAccess();
      const searched = selection.folder === 'sent' ? seen.sent : seen.seq;
      unsearched = { ...selection, after_seq: Math.max(searched, selection.after_seq ?? 0) };
    }
  }).finally(() => over.abort());
}

async function listPage(relay: Relay, agent: string, selection: InboxFilter, limit: number) {
  const tampered: StoredLetter[] = [];
  const page = await findPage(relay, agent, selection, limit, (stored) => {
    const letter = listed(relay, selection, stored);
    if ('tampered' in letter) tampered.push(stored);
    return letter;
  });
  for (const stored of tampered) await reportTampering(relay, stored);
  return page;
}

function listed(relay: Relay, selection: InboxFilter, stored: StoredLetter): ListedLetter {
  // No seal vouches for these two columns, and in SQLite even a number's can hold words.
  const [id, seq] = [parseLetterId(String(stored.id)) ?? '', Number(stored[seqColumn(selection)]) || 0];
  const opened = openLetter(relay, stored);
  if (opened.state === 'tampered') return { id, seq, tampered: true };
  const envelope = { ...toEnvelope(opened.seal, stored), seq };
  if (opened.state === 'pruned') return { ...envelope, pruned: true };

  const { to, subject, body, thread } = opened.content;
  const preview = [...body.slice(0, 2 * PREVIEW_CHARS)].slice(0, PREVIEW_CHARS).join('');
  // A sender sees each copy under its own recipient, since each is marked read on its own.
  return { ...envelope, to: selection.folder === 'sent' ? envelope.to : to, subject, preview, thread };
}

function noticeFor({ folder }: InboxFilter, letters: ListedLetter[], more: boolean): string {
  const onward = more ? ' The folder goes on: pass next_cursor as cursor.' : '';
  if (letters.length === 0) return `No letters${more ? ' yet' : ''}.${onward}`;
  if (folder === 'sent') return TRUST_NOTICES.own + onward;
  const kinds = new Set(letters.flatMap((letter) => ('from_kind' in letter ? letter.from_kind : [])));
  const trust = Array.from(kinds, (kind) => TRUST_NOTICES[kind]);
  return [...trust, 'Open each with read_letter.', MARK_REMINDER].join(' ') + onward;
}

// A listing's filters, as they are given or as a cursor carries them.

export type ListArguments = z.output<typeof listInbox.input>;

export interface InboxFilter {
  folder: (typeof FOLDERS)[number];
  from?: string;
  thread?: string;
  query?: string;
  after_seq?: number;
  /** The `seq` that the page before reached. */
  position?: number;
}

export function parseInboxFilter(identity: Identity, box: string, args: ListArguments): InboxFilter {
  const { folder, query, after_seq, cursor } = args;
  const [from, thread] = [args.from && normalizeName(args.from), args.thread?.trim().toLowerCase()];
  const selection = decodeCursor(identity, box, { folder, query, after_seq, from, thread }, cursor);
  return { ...selection, folder: selection.folder ?? 'unread' };
}
