// Marks the owner's letters read: those of one thread, or all. A letter that came after the page was drawn stays unread.

import type { Context } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { PostButton, readForm, redirectWithFlash } from '../../../console/forms.tsx';
import { useMessages } from '../../../console/language.ts';
import type { Relay } from '../../../platform/context.ts';
import type { Db } from '../../../platform/store/store.ts';
import { OPERATOR } from '../../access/names.ts';
import { handleMarkRead } from '../inbox/read.ts';
import { MAX_MARKED } from '../tools.ts';
import { messages } from './messages.ts';
import { selectLetters } from './queries.ts';
import { ownerAsCaller } from './write-page.tsx';

/** The `seq` of the owner's newest unread letter. */
export async function findNewestUnread(db: Db, thread?: string): Promise<number | undefined> {
  const unread = selectLetters(db, { unreadBy: OPERATOR, thread });
  return (await unread.select('seq').orderBy('seq', 'desc').limit(1).executeTakeFirst())?.seq;
}

export function MarkReadButton({
  thread,
  through,
}: {
  thread?: string;
  through?: number;
}): JSX.Element | null {
  const t = useMessages(messages);
  if (through === undefined) return null;
  return (
    <PostButton to="/box/read" fields={{ thread, through: String(through) }}>
      {thread ? t.markRead : t.markAllRead}
    </PostButton>
  );
}

export async function markReadFromForm(relay: Relay, c: Context): Promise<Response> {
  const { thread, through } = await readForm(c);
  const unread = await selectLetters(relay.store.db, { unreadBy: OPERATOR, thread })
    .select('id')
    .where('seq', '<=', Number.parseInt(through ?? '', 10) || 0)
    .execute();
  let total = 0;
  for (let start = 0; start < unread.length; start += MAX_MARKED) {
    const ids = unread.slice(start, start + MAX_MARKED).map(({ id }) => id);
    total += (await handleMarkRead(relay, ownerAsCaller(c), ids)).marked;
  }
  return redirectWithFlash(c, messages.marked(total)[c.var.language]);
}
