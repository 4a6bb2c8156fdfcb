import { type Migration, notNull, primaryKey } from '../../../platform/store/migrate.ts';

declare module '../../../platform/store/store.ts' {
  interface Tables {
    /** A run of a box's letters that is indexed. It never changes: it is replaced by one with a new id, or deleted. */
    search_segments: { id: string; box: string; first_seq: number; last_seq: number; bytes: number };
    /** A segment's index, in the format of postings.ts. */
    search_pages: { segment: string; page: number; postings: string };
  }
}

const searchMigration: Migration = {
  name: '0035-search',
  derived: ['search_segments', 'search_pages'],
  async up({ schema }) {
    await schema
      .createTable('search_segments')
      .addColumn('id', 'text', primaryKey)
      .addColumn('box', 'text', notNull)
      .addColumn('first_seq', 'bigint', notNull)
      .addColumn('last_seq', 'bigint', notNull)
      .addColumn('bytes', 'integer', notNull)
      .execute();
    await schema
      .createIndex('search_segments_in_box')
      .on('search_segments')
      .columns(['box', 'first_seq'])
      .execute();
    await schema
      .createTable('search_pages')
      .addColumn('segment', 'text', notNull)
      .addColumn('page', 'integer', notNull)
      .addColumn('postings', 'text', notNull)
      .addPrimaryKeyConstraint('search_pages_key', ['segment', 'page'])
      .execute();
  },
};

/** With `box` and `seq` in the index of each order, a search passes over letters without loading their rows. */
const keysInIndexesMigration: Migration = {
  name: '0065-keys-in-indexes',
  async up({ schema }) {
    const indexes = {
      letters_sent: ['sender', 'sent_seq', 'box', 'seq'],
      letters_by_time: ['stored_at', 'sender', 'sent_seq', 'box', 'thread', 'seq'],
    };
    for (const [name, columns] of Object.entries(indexes)) {
      await schema.dropIndex(name).execute();
      await schema.createIndex(name).on('letters').columns(columns).execute();
    }
  },
};

export const migrations = [searchMigration, keysInIndexesMigration];
