// Indexes by which the console finds the newest letters, and what each agent last did.

import type { Migration } from '../../platform/store/migrate.ts';

/** New entries go at the end of each index (or of an agent's range in it), so the indexes barely slow a send. */
const consoleMigration: Migration = {
  name: '0017-console',
  async up({ schema }) {
    await schema
      .createIndex('letters_by_time')
      .on('letters')
      .columns(['stored_at', 'sender', 'sent_seq', 'box', 'thread'])
      .execute();
    await schema.createIndex('activity_by_agent').on('activity').columns(['agent', 'id']).execute();
  },
};

export const migrations = [consoleMigration];
