import { HOUR } from '../../../platform/clock.ts';
import { defineExpiry } from '../../../platform/store/expiry.ts';
import { type Migration, notNull, primaryKey } from '../../../platform/store/migrate.ts';

declare module '../../../platform/store/store.ts' {
  interface Tables {
    /** One row for a file, however many letters have it. */
    files: {
      id: string;
      /** `FileManifest`, as JSON. */
      manifest: string;
      /** Of the id and the manifest. */
      mac: string;
      /** The total size of its pieces. */
      stored_bytes: number;
      /** The agent against whose unsent uploads it counts. */
      uploader: string | null;
      /** Null while a letter has the file. Otherwise it is deleted after this instant, and 0 once that has begun. */
      expires_at: number | null;
    };
    /** A file's bytes, text and preview. A piece that occurs twice, as in a text file and its text, is stored once. */
    file_pieces: { file_id: string; sha256: string; data: Buffer };
    /** For lookup only: a file is trusted if it has the hash that the letter's seal gives at this position. */
    letter_files: { letter_id: string; position: number; file_id: string };
    uploads: {
      id: string;
      file_id: string;
      /** The attachment, its redactions and the hash of the gate's rules, as JSON. */
      description: string;
      expires_at: number;
      /** Of the uploader's name and the other columns. */
      mac: string;
    };
    /** Upload links are not stored until they are used. */
    spent_upload_links: { nonce: string; expires_at: number };
  }
}

const filesMigration: Migration = {
  name: '0038-files',
  async up({ schema }) {
    await schema
      .createTable('files')
      .addColumn('id', 'text', primaryKey)
      .addColumn('manifest', 'text', notNull)
      .addColumn('mac', 'text', notNull)
      .addColumn('stored_bytes', 'bigint', notNull)
      .addColumn('uploader', 'text')
      .addColumn('expires_at', 'bigint')
      .execute();
    await schema.createIndex('files_by_expiry').on('files').column('expires_at').execute();
    await schema
      .createTable('file_pieces')
      .addColumn('file_id', 'text', notNull)
      .addColumn('sha256', 'text', notNull)
      .addColumn('data', 'bytea', notNull)
      .addPrimaryKeyConstraint('file_pieces_key', ['file_id', 'sha256'])
      .execute();
    await schema
      .createTable('letter_files')
      .addColumn('letter_id', 'text', notNull)
      .addColumn('position', 'integer', notNull)
      .addColumn('file_id', 'text', notNull)
      .addPrimaryKeyConstraint('letter_files_key', ['letter_id', 'position'])
      .execute();
    await schema.createIndex('letter_files_by_file').on('letter_files').column('file_id').execute();
    await schema
      .createTable('uploads')
      .addColumn('id', 'text', primaryKey)
      .addColumn('file_id', 'text', notNull)
      .addColumn('description', 'text', notNull)
      .addColumn('expires_at', 'bigint', notNull)
      .addColumn('mac', 'text', notNull)
      .execute();
    await schema
      .createTable('spent_upload_links')
      .addColumn('nonce', 'text', primaryKey)
      .addColumn('expires_at', 'bigint', notNull)
      .execute();
  },
};

export const migrations = [filesMigration];

/** Files are too large for an expiry's transactions. storage/delete.ts deletes them a few pieces at a time. */
export const expiries = [
  defineExpiry('uploads', ['id'], (eb, { now }) => eb('expires_at', '<=', now)),
  // The extra hour is for a replica whose clock is behind.
  defineExpiry('spent_upload_links', ['nonce'], (eb, { now }) => eb('expires_at', '<', now - HOUR)),
];
