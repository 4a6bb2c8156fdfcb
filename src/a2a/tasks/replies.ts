// Links replies to their tasks. A reply is an ordinary letter, sent by any road, so the gate knows nothing of tasks:
// the caller's box is searched for new replies whenever the caller asks.

import type { Relay } from '../../platform/context.ts';
import type { Db, Tx } from '../../platform/store/store.ts';
import { readBox } from '../../relay/boxes/counters.ts';
import { openLetter, type StoredLetter } from '../../relay/boxes/letters.ts';
import { reportTampering } from '../../relay/mail/inbox/read.ts';

/** Further replies stay in the caller's box. */
export const MAX_REPLIES = 20;
const BATCH = 20;
/** If there is no reply to link, the cursor is saved only once it has passed this many letters. */
const MAX_UNSAVED = 500;

interface Parties {
  caller: string;
  recipient: string;
}

interface Reply extends Pick<StoredLetter, 'id' | 'thread' | 'stored_at'> {
  in_reply_to: string;
}

export function lockTasks({ lock }: Tx, { caller, recipient }: Parties): Promise<void> {
  return lock(`a2a tasks:${caller}:${recipient}`);
}

/** For the transaction that stores a task. Replies to it come after what is in the caller's box now. */
export async function ensureCursor({ db }: Tx, { caller, recipient }: Parties): Promise<void> {
  await db
    .insertInto('a2a_cursors')
    .values({ caller, recipient, seq: (await readBox(db, caller)).seq })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function linkReplies(relay: Relay, caller: string, recipient: string): Promise<void> {
  const { store } = relay;
  const parties = { caller, recipient };
  const last = (await readBox(store.db, caller)).seq;
  for (;;) {
    const after = await readCursor(store.db, parties);
    if (after === undefined || after >= last) return;
    const letters = await findCandidates(store.db, parties, after, last);
    if (letters.length === 0 && last - after < MAX_UNSAVED) return;

    const replies = await openReplies(relay, letters);
    await store.write(async (tx) => {
      await lockTasks(tx, parties);
      if ((await readCursor(tx.db, parties)) !== after) return;
      for (const reply of replies) await linkReply(tx.db, parties, reply);
      await tx.db
        .updateTable('a2a_cursors')
        .set({ seq: letters[BATCH - 1]?.seq ?? last })
        .where((eb) => eb.and(parties))
        .execute();
    });
  }
}

async function readCursor(db: Db, parties: Parties): Promise<number | undefined> {
  const cursor = db.selectFrom('a2a_cursors').select('seq');
  return (await cursor.where((eb) => eb.and(parties)).executeTakeFirst())?.seq;
}

/** The recipient's letters to the caller, in threads that have a task. */
function findCandidates(db: Db, parties: Parties, after: number, last: number): Promise<StoredLetter[]> {
  return db
    .selectFrom('letters')
    .selectAll()
    .where('box', '=', parties.caller)
    .where('sender', '=', parties.recipient)
    .where((eb) => eb.between('seq', after + 1, last))
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('a2a_tasks')
          .select('a2a_tasks.id')
          .where((eb) => eb.and(parties))
          .whereRef('a2a_tasks.thread', '=', 'letters.thread'),
      ),
    )
    .orderBy('seq')
    .limit(BATCH)
    .execute();
}

async function openReplies(relay: Relay, letters: StoredLetter[]): Promise<Reply[]> {
  const replies: Reply[] = [];
  for (const letter of letters) {
    const opened = openLetter(relay, letter);
    if (opened.state === 'tampered') await reportTampering(relay, letter);
    const in_reply_to = opened.state === 'valid' && opened.content.in_reply_to;
    if (in_reply_to) replies.push({ ...letter, in_reply_to });
  }
  return replies;
}

async function linkReply(
  db: Db,
  parties: Parties,
  { id, thread, stored_at, in_reply_to }: Reply,
): Promise<void> {
  const task = await db
    .selectFrom('a2a_tasks')
    .select(['seq', 'replies'])
    .where((eb) => eb.and({ ...parties, id: in_reply_to }))
    .executeTakeFirst();
  const replies = task && [...JSON.parse(task.replies), id];
  if (!task || !replies || replies.length > MAX_REPLIES) return;
  await db
    .updateTable('a2a_tasks')
    .set({ replies: JSON.stringify(replies), answered_at: stored_at })
    .where('id', '=', in_reply_to)
    .execute();

  // Agents are told to answer only a thread's last letter, with mark_read. That reply deals with those that it marked.
  await db
    .updateTable('a2a_tasks')
    .set({ answered_at: stored_at })
    .where((eb) => eb.and({ ...parties, thread }))
    .where('answered_at', 'is', null)
    .where('seq', '<', task.seq)
    .where((eb) =>
      eb(
        eb.selectFrom('letters').select('read_at').whereRef('letters.id', '=', 'a2a_tasks.id'),
        '=',
        stored_at,
      ),
    )
    .execute();
}
