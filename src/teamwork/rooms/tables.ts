import { DAY } from '../../platform/clock.ts';
import { defineExpiry } from '../../platform/store/expiry.ts';
import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';
import type { Tables } from '../../platform/store/store.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** How far a room's box is posted: every letter before `seq`, and that one up to `posted`, as poster.ts counts it. */
    room_progress: { room: string; seq: number; posted: number };
    /** How far a channel is read, or a thread of the channel `parent_id`. */
    room_channels: {
      channel_id: string;
      parent_id: string | null;
      /** Messages from before this time are never delivered. */
      since: number;
      /** The same for its threads, which 0.2.0 did not read. */
      threads_since: number | null;
      last_message_id: string | null;
    };
    /** A listed author's message, which is a part of the answer that begins with `first_id`. */
    room_seen: {
      message_id: string;
      channel_id: string;
      author_id: string;
      first_id: string;
      /** The MAC of its text when it was last processed. */
      digest: string;
      at: number;
      /** When to look for an edit. */
      check_at: number;
    };
    /** The letter that a message in a channel is, or is a part of. */
    room_messages: { message_id: string; letter_id: string; box: string; mac: string; at: number };
    /** A notice that is yet to be posted. `message_id` is the first of the messages that it is about. */
    room_notices: { room: string; author_id: string; reason: string; message_id: string; messages: number };
    /** Why posting or reading waits, and until when. A rate limit counts as no failure. */
    room_faults: {
      room: string;
      work: 'posting' | 'reading';
      reason: string;
      remedy: string;
      failures: number;
      since: number;
      retry_at: number;
      /** 1 once the owner has been told. */
      down: number;
    };
  }
}

const roomsMigration: Migration = {
  name: '0016-rooms',
  async up({ schema }) {
    await schema
      .createTable('room_progress')
      .addColumn('room', 'text', primaryKey)
      .addColumn('seq', 'bigint', notNull)
      .addColumn('posted', 'integer', notNull)
      .execute();
    await schema
      .createTable('room_channels')
      .addColumn('channel_id', 'text', primaryKey)
      .addColumn('since', 'bigint', notNull)
      .addColumn('last_message_id', 'text')
      .execute();
    await schema
      .createTable('room_messages')
      .addColumn('message_id', 'text', primaryKey)
      .addColumn('letter_id', 'text', notNull)
      .addColumn('box', 'text', notNull)
      .addColumn('mac', 'text', notNull)
      .addColumn('at', 'bigint', notNull)
      .execute();
    await schema.createIndex('room_messages_by_time').on('room_messages').column('at').execute();
    await schema
      .createTable('room_notices')
      .addColumn('room', 'text', notNull)
      .addColumn('author_id', 'text', notNull)
      .addColumn('reason', 'text', notNull)
      .addColumn('message_id', 'text', notNull)
      .addColumn('messages', 'integer', notNull)
      .addPrimaryKeyConstraint('room_notices_key', ['room', 'author_id', 'reason'])
      .execute();
    await schema
      .createTable('room_faults')
      .addColumn('room', 'text', notNull)
      .addColumn('work', 'text', notNull)
      .addColumn('reason', 'text', notNull)
      .addColumn('remedy', 'text', notNull)
      .addColumn('failures', 'integer', notNull)
      .addColumn('since', 'bigint', notNull)
      .addColumn('retry_at', 'bigint', notNull)
      .addColumn('down', 'integer', notNull)
      .addPrimaryKeyConstraint('room_faults_key', ['room', 'work'])
      .execute();
  },
};

const editsMigration: Migration = {
  name: '0031-room-edits-and-threads',
  async up({ schema }) {
    await schema.alterTable('room_channels').addColumn('parent_id', 'text').execute();
    await schema.alterTable('room_channels').addColumn('threads_since', 'bigint').execute();
    await schema
      .createTable('room_seen')
      .addColumn('message_id', 'text', primaryKey)
      .addColumn('channel_id', 'text', notNull)
      .addColumn('author_id', 'text', notNull)
      .addColumn('first_id', 'text', notNull)
      .addColumn('digest', 'text', notNull)
      .addColumn('at', 'bigint', notNull)
      .addColumn('check_at', 'bigint', notNull)
      .execute();
    await schema.createIndex('room_seen_by_answer').on('room_seen').column('first_id').execute();
    await schema.createIndex('room_seen_by_author').on('room_seen').columns(['author_id', 'at']).execute();
    await schema.createIndex('room_seen_by_check').on('room_seen').column('check_at').execute();
  },
};

/** How long a reply to a message still finds its letter. */
const LINKS_KEPT_MS = 90 * DAY;
/** How long a message is checked for edits. */
const SEEN_KEPT_MS = 30 * DAY;

export const expiries = [
  defineExpiry('room_messages', ['message_id'], (eb, { now }) => eb('at', '<', now - LINKS_KEPT_MS)),
  defineExpiry('room_seen', ['message_id'], (eb, { now }) => eb('at', '<', now - SEEN_KEPT_MS)),
];

export const migrations = [roomsMigration, editsMigration];

/** These get rows even in an unused relay, so a restore may overwrite them. */
export const bookkeeping: (keyof Tables)[] = [
  'room_progress',
  'room_channels',
  'room_seen',
  'room_notices',
  'room_faults',
];
