import type { RetryState } from '../../platform/retry.ts';
import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';
import type { Tables } from '../../platform/store/store.ts';
import { expiresWithThread } from '../thread-expiry.ts';

declare module '../../platform/store/store.ts' {
  interface Tables {
    /** A letter that its contact has taken. It holds ids and seals, and no words. */
    contact_letters: {
      id: string;
      contact: string;
      seq: number;
      thread: string;
      /** The contact's own ids. It has no task if it answered with a message. */
      task_id: string | null;
      context_id: string | null;
      /** The other relay's seal on the letter that this one became. */
      receipt: string | null;
      delivered_at: number;
      /** `asking`: the contact has asked a question, so the thread's next letter continues the task. */
      state: 'open' | 'asking' | 'ended';
      /** The task's timestamp when it was last read. */
      changed_at: string | null;
      /** When to read the task next. */
      check_at: number | null;
    };
    /** An answer that has been dealt with, so that it is not taken twice. */
    contact_answers: {
      /** A MAC of the thread, the contact's task and its id for the answer. */
      id: string;
      answers: string;
      thread: string;
      /** The letter that it became, unless the gate refused it. */
      letter_id: string | null;
      /** The other relay's seal on it. */
      seal: string | null;
    };
    /** One row for each of a contact's two jobs. */
    contact_jobs: Omit<RetryState, 'not_before'> & {
      contact: string;
      job: 'sending' | 'fetching';
      reason: string | null;
      /** 1 once the owner and the senders have been told of the failures. */
      down: number;
      /** Of `fetching` from another relay: how far its list of tasks has been read, by its clock. */
      listed_to: number | null;
    };
  }
}

const contactsMigration: Migration = {
  name: '0059-contacts',
  async up({ schema }) {
    await schema
      .createTable('contact_letters')
      .addColumn('id', 'text', primaryKey)
      .addColumn('contact', 'text', notNull)
      .addColumn('seq', 'bigint', notNull)
      .addColumn('thread', 'text', notNull)
      .addColumn('task_id', 'text')
      .addColumn('context_id', 'text')
      .addColumn('receipt', 'text')
      .addColumn('delivered_at', 'bigint', notNull)
      .addColumn('state', 'text', notNull)
      .addColumn('changed_at', 'text')
      .addColumn('check_at', 'bigint')
      .execute();
    for (const column of ['thread', 'task_id', 'check_at', 'delivered_at'])
      await schema
        .createIndex(`contact_letters_by_${column}`)
        .on('contact_letters')
        .columns(['contact', column])
        .execute();
    await schema
      .createTable('contact_answers')
      .addColumn('id', 'text', primaryKey)
      .addColumn('answers', 'text', notNull)
      .addColumn('thread', 'text', notNull)
      .addColumn('letter_id', 'text')
      .addColumn('seal', 'text')
      .execute();
    await schema.createIndex('contact_answers_by_letter').on('contact_answers').column('answers').execute();
    await schema
      .createTable('contact_jobs')
      .addColumn('contact', 'text', notNull)
      .addColumn('job', 'text', notNull)
      .addColumn('failures', 'integer', notNull)
      .addColumn('waited_ms', 'bigint', notNull)
      .addColumn('retry_at', 'bigint', notNull)
      .addColumn('reason', 'text')
      .addColumn('down', 'integer', notNull)
      .addColumn('listed_to', 'bigint')
      .addPrimaryKeyConstraint('contact_jobs_key', ['contact', 'job'])
      .execute();
  },
};

export const migrations = [contactsMigration];

/** Letters go first, so that no answer is fetched again. */
export const expiries = [expiresWithThread('contact_letters'), expiresWithThread('contact_answers')];

export const bookkeeping: (keyof Tables)[] = ['contact_jobs'];
