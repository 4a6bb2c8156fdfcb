import { type Migration, notNull, primaryKey } from '../platform/store/migrate.ts';
import { expiresWithThread } from './thread-expiry.ts';

declare module '../platform/store/store.ts' {
  interface Tables {
    /** One row for each letter that came as an A2A message. It holds ids only: the words are the letters'. */
    a2a_tasks: {
      /** The letter's id, and then its sender, box, `seq` and thread. */
      id: string;
      caller: string;
      recipient: string;
      seq: number;
      thread: string;
      message_id: string;
      context_id: string;
      /** The MAC of the message, which tells a retry from another message with the same id. */
      fingerprint: string;
      /** The seal of the sender's own relay, if the message came with one. */
      sender_seal: string | null;
      /** Covers the ids that the caller chose and is shown again. */
      mac: string;
      /** The ids of its replies, oldest first, as JSON. */
      replies: string;
      /** When it was last answered. Set without a reply if a reply to a later letter dealt with it. */
      answered_at: number | null;
    };
    /** How far the caller's box has been searched for the recipient's replies. */
    a2a_cursors: { caller: string; recipient: string; seq: number };
    /** Other relays' ids and keys, as JSON. `subject` is the key or the contact that each was first seen with. */
    a2a_pins: { subject: string; pin: string; mac: string };
  }
}

const tasksMigration: Migration = {
  name: '0057-a2a-tasks',
  async up({ schema }) {
    await schema
      .createTable('a2a_tasks')
      .addColumn('id', 'text', primaryKey)
      .addColumn('caller', 'text', notNull)
      .addColumn('recipient', 'text', notNull)
      .addColumn('seq', 'bigint', notNull)
      .addColumn('thread', 'text', notNull)
      .addColumn('message_id', 'text', notNull)
      .addColumn('context_id', 'text', notNull)
      .addColumn('fingerprint', 'text', notNull)
      .addColumn('sender_seal', 'text')
      .addColumn('mac', 'text', notNull)
      .addColumn('replies', 'text', notNull)
      .addColumn('answered_at', 'bigint')
      .execute();
    await schema
      .createTable('a2a_cursors')
      .addColumn('caller', 'text', notNull)
      .addColumn('recipient', 'text', notNull)
      .addColumn('seq', 'bigint', notNull)
      .addPrimaryKeyConstraint('a2a_cursors_key', ['caller', 'recipient'])
      .execute();

    const index = (name: string, ...columns: string[]) =>
      schema
        .createIndex(name)
        .on('a2a_tasks')
        .columns(['caller', 'recipient', ...columns]);
    await index('a2a_tasks_by_message', 'message_id').unique().execute();
    await index('a2a_tasks_in_context', 'context_id', 'seq').execute();
    await index('a2a_tasks_in_thread', 'thread', 'answered_at').execute();
  },
};

const pinsMigration: Migration = {
  name: '0058-a2a-pins',
  async up({ schema }) {
    await schema
      .createTable('a2a_pins')
      .addColumn('subject', 'text', primaryKey)
      .addColumn('pin', 'text', notNull)
      .addColumn('mac', 'text', notNull)
      .execute();
  },
};

export const migrations = [tasksMigration, pinsMigration];

export const expiries = [expiresWithThread('a2a_tasks')];
