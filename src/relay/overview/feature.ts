// The console keeps no table: its links and sign-ins are credentials. It needs to find the newest letters,
// and what each agent last did.

import type { Feature } from '../../platform/feature.ts';
import type { Migration } from '../../platform/store/migrate.ts';
import { signInsExpiry } from '../access/console-sign-ins.ts';

/** Both indexes grow at their ends, which costs a send little. */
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

export const ownersConsole: Feature = { migrations: [consoleMigration], expiries: [signInsExpiry] };
