// Retention has no table. Its two indexes hold only rows that can be pruned or deleted, so a send writes to neither.

import { sql } from 'kysely';
import type { Migration } from '../../platform/store/migrate.ts';

const retentionMigration: Migration = {
  name: '0015-retention',
  async up({ schema }) {
    await schema
      .createIndex('letters_prunable')
      .on('letters')
      .columns(['box', 'seq'])
      .where(sql<boolean>`read_at is not null and content is not null`)
      .execute();
    await schema
      .createIndex('activity_refusals')
      .on('activity')
      .column('id')
      .where(sql<boolean>`event = 'refusal'`)
      .execute();
  },
};

export const migrations = [retentionMigration];
