import { sql } from 'kysely';
import { counter, key, type Migration, required } from '../../platform/store/migrate.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** The end of each box's chain, and its counters. Locking this row orders everything in the box. */
    boxes: {
      name: string;
      seq: number;
      hash: string;
      /** How many letters its owner has sent, copies included. */
      sent: number;
      unread: number;
      unread_bytes: number;
      /** The lowest and highest `seq` of the unread letters that are not quiet, or 0. */
      first_loud: number;
      last_loud: number;
    };
    /** The columns before `seal` only find a letter. What it says, and whose it is, comes from the seal. */
    letters: {
      id: string;
      box: string;
      seq: number;
      sender: string;
      sent_seq: number;
      thread: string;
      stored_at: number;
      read_at: number | null;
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
      .addColumn('name', 'text', key)
      .addColumn('seq', 'bigint', counter)
      .addColumn('hash', 'text', required)
      .addColumn('sent', 'bigint', counter)
      .addColumn('unread', 'bigint', counter)
      .addColumn('unread_bytes', 'bigint', counter)
      .addColumn('first_loud', 'bigint', counter)
      .addColumn('last_loud', 'bigint', counter)
      .execute();
    await schema
      .createTable('letters')
      .addColumn('id', 'text', key)
      .addColumn('box', 'text', required)
      .addColumn('seq', 'bigint', required)
      .addColumn('sender', 'text', required)
      .addColumn('sent_seq', 'bigint', required)
      .addColumn('thread', 'text', required)
      .addColumn('stored_at', 'bigint', required)
      .addColumn('read_at', 'bigint')
      .addColumn('quiet', 'integer', required)
      .addColumn('bytes', 'integer', required)
      .addColumn('seal', 'text', required)
      .addColumn('pruned', 'text')
      .addColumn('content', 'text')
      .execute();
    await schema
      .createTable('signing_keys')
      .addColumn('kid', 'text', key)
      .addColumn('position', 'integer', required)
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

export const migrations = [boxesMigration];
