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

export const migrations = [searchMigration];
