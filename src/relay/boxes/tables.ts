import { sql } from 'kysely';
import { defaultZero, type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';
import type { Db } from '../../platform/store/store.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** Each box's latest `seq` and seal hash, and its counters. Locking this row serializes all changes to the box. */
    boxes: {
      name: string;
      seq: number;
      hash: string;
      /** How many letters the box's agent has sent, including cc copies. */
      sent: number;
      unread: number;
      unread_bytes: number;
      /** The lowest and highest `seq` of the unread letters that are not quiet, or 0. */
      first_loud: number;
      last_loud: number;
    };
    /** The columns before `seal` are for lookup only. A letter's sender, box and content are trusted from the seal. */
    letters: {
      id: string;
      box: string;
      seq: number;
      sender: string;
      sent_seq: number;
      thread: string;
      /** Numbers the sends of a thread from 0. The copies of a send share it. */
      thread_seq: number;
      stored_at: number;
      read_at: number | null;
      /** When its recipient was first given its body. */
      fetched_at: number | null;
      quiet: number;
      bytes: number;
      seal: string;
      pruned: string | null;
      content: string | null;
    };
    /** The signing keys that this store has used, in order. */
    signing_keys: { kid: string; position: number };
  }
}

const boxesMigration: Migration = {
  name: '0005-boxes',
  async up({ schema }) {
    await schema
      .createTable('boxes')
      .addColumn('name', 'text', primaryKey)
      .addColumn('seq', 'bigint', defaultZero)
      .addColumn('hash', 'text', notNull)
      .addColumn('sent', 'bigint', defaultZero)
      .addColumn('unread', 'bigint', defaultZero)
      .addColumn('unread_bytes', 'bigint', defaultZero)
      .addColumn('first_loud', 'bigint', defaultZero)
      .addColumn('last_loud', 'bigint', defaultZero)
      .execute();
    await schema
      .createTable('letters')
      .addColumn('id', 'text', primaryKey)
      .addColumn('box', 'text', notNull)
      .addColumn('seq', 'bigint', notNull)
      .addColumn('sender', 'text', notNull)
      .addColumn('sent_seq', 'bigint', notNull)
      .addColumn('thread', 'text', notNull)
      .addColumn('stored_at', 'bigint', notNull)
      .addColumn('read_at', 'bigint')
      .addColumn('quiet', 'integer', notNull)
      .addColumn('bytes', 'integer', notNull)
      .addColumn('seal', 'text', notNull)
      .addColumn('pruned', 'text')
      .addColumn('content', 'text')
      .execute();
    await schema
      .createTable('signing_keys')
      .addColumn('kid', 'text', primaryKey)
      .addColumn('position', 'integer', notNull)
      .execute();

    const index = (name: string, ...columns: string[]) =>
      schema.createIndex(name).on('letters').columns(columns);
    const unread = sql<boolean>`read_at is null`;
    await index('letters_in_box', 'box', 'seq').unique().execute();
    await index('letters_sent', 'sender', 'sent_seq').execute();
    await index('letters_from', 'box', 'sender', 'seq').execute();
    await index('letters_in_thread', 'thread', 'box', 'seq').execute();
    await index('letters_unread', 'box', 'seq').where(unread).execute();
    await index('letters_loud', 'box', 'quiet', 'seq').where(unread).execute();
  },
};

const fetchedAtMigration: Migration = {
  name: '0033-fetched-at',
  async up({ schema }) {
    await schema.alterTable('letters').addColumn('fetched_at', 'bigint').execute();
  },
};

/** PostgreSQL counts as hung when a statement is silent for long, so a large store is updated in parts. */
const LETTERS_PER_STATEMENT = 2000;

const threadSeqMigration: Migration = {
  name: '0034-thread-seq',
  async up(db) {
    await db.schema.alterTable('letters').addColumn('thread_seq', 'bigint', defaultZero).execute();
    await db.schema.createIndex('letters_by_send').on('letters').columns(['thread', 'thread_seq']).execute();
    for (let after = ''; ; ) {
      const next = db.selectFrom('letters').select('thread').where('thread', '>', after).orderBy('thread');
      const last = (await next.limit(LETTERS_PER_STATEMENT).execute()).at(-1)?.thread;
      if (last === undefined) return;
      await numberSends(db, after, last);
      after = last;
    }
  },
};

/**
 * For the threads after `after`, up to `last`. A cc copy follows its letter, and its content is addressed to another
 * box. A pruned letter has no content, and is taken for a copy if its sender wrote to another box in the same instant.
 */
async function numberSends(db: Db, after: string, last: string): Promise<void> {
  await sql`
    update letters set thread_seq = numbered.thread_seq
    from (
      select id, sum(starts_send) over (partition by thread order by stored_at, sender, sent_seq) - 1 as thread_seq
      from (
        select id, thread, stored_at, sender, sent_seq,
          case when lag(box) over instant <> box and is_addressee = 0 then 0 else 1 end as starts_send
        from (
          select id, thread, stored_at, sender, sent_seq, box,
            case when substr(content, 1, 200) like '%","to":"' || box || '"%' then 1 else 0 end as is_addressee
          from letters where thread > ${after} and thread <= ${last}
        ) as addressed
        window instant as (partition by thread, stored_at, sender order by sent_seq)
      ) as flagged
    ) as numbered
    where numbered.id = letters.id and numbered.thread_seq > 0`.execute(db);
}

export const migrations = [boxesMigration, fetchedAtMigration, threadSeqMigration];
