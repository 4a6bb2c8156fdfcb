import { sql } from 'kysely';
import { DAY } from '../../platform/clock.ts';
import { defineExpiry } from '../../platform/store/expiry.ts';
import { type Migration, notNull, primaryKey } from '../../platform/store/migrate.ts';
import { parseIfJson } from '../../platform/tools/coerce.ts';

/** A JSON document and its MAC. A row's other columns are only for queries, and are not trusted. */
export interface MacedDocument {
  body: string;
  mac: string;
}

declare module '../../platform/store/store.ts' {
  interface HintTopics {
    board: true;
  }

  interface Tables {
    /** store/index-columns.ts derives these columns from the document. */
    tasks: MacedDocument & {
      id: string;
      number: number;
      status: string;
      rank: number;
      created_by: string;
      created_at: number;
      assignee: string | null;
      parent: string | null;
      idempotency: string | null;
      holder: string | null;
      called_back: string | null;
      ready_for: string | null;
      due_for: string | null;
      due_at: number | null;
      waiting_since: number | null;
      waiting_minutes: number | null;
      waiting_agent: string | null;
      queue: string | null;
      wake_at: number | null;
      repeat_at: number | null;
      /** Its due date in any status. `due_at` is set only while an agent can act on it. */
      deadline: number | null;
      finished_at: number | null;
    };
    task_runs: MacedDocument & {
      id: string;
      generation: number;
      task_id: string;
      number: number;
      ended_at: number | null;
      has_receipt: number;
      /** Of a worker's invocation: its UTC date, its model, and its cost. */
      day: string | null;
      model: string | null;
      cost_state: string | null;
      micros: number | null;
    };
    task_events: MacedDocument & { task_id: string; number: number; at: number; event: string };
    /** `waiter` depends on the unfinished task `awaited`, or is its parent. */
    task_links: { awaited: string; waiter: string };
    /** The task for which a commit first passed a check. */
    verified_commits: { sha: string; task_id: string };
    /** How many claims or notes an agent has made in the hour that began at `since`. */
    board_usage: { agent: string; kind: string; since: number; used: number };
  }
}

/** Partial indexes: each holds only the rows whose first column is not null. */
const TASK_INDEXES = [
  ['status', 'number'],
  ['created_by', 'number'],
  ['assignee', 'number'],
  ['parent', 'number'],
  ['idempotency', 'created_at'],
  ['holder', 'number'],
  ['called_back', 'number'],
  ['ready_for', 'rank', 'number'],
  ['due_for', 'due_at'],
  ['waiting_since', 'waiting_minutes'],
  ['queue', 'rank', 'number'],
  ['wake_at'],
] as const;

const boardMigration: Migration = {
  name: '0019-board',
  async up({ schema }) {
    const createDocumentTable = (table: string) =>
      schema.createTable(table).addColumn('body', 'text', notNull).addColumn('mac', 'text', notNull);

    await createDocumentTable('tasks')
      .addColumn('id', 'text', primaryKey)
      .addColumn('number', 'bigint', (column) => column.notNull().unique())
      .addColumn('status', 'text', notNull)
      .addColumn('rank', 'integer', notNull)
      .addColumn('created_by', 'text', notNull)
      .addColumn('created_at', 'bigint', notNull)
      .addColumn('assignee', 'text')
      .addColumn('parent', 'text')
      .addColumn('idempotency', 'text')
      .addColumn('holder', 'text')
      .addColumn('called_back', 'text')
      .addColumn('ready_for', 'text')
      .addColumn('due_for', 'text')
      .addColumn('due_at', 'bigint')
      .addColumn('waiting_since', 'bigint')
      .addColumn('waiting_minutes', 'integer')
      .addColumn('waiting_agent', 'text')
      .addColumn('queue', 'text')
      .addColumn('wake_at', 'bigint')
      .execute();
    for (const columns of TASK_INDEXES) {
      const index = schema.createIndex(`tasks_by_${columns[0]}`).on('tasks');
      await index
        .columns([...columns])
        .where(columns[0], 'is not', null)
        .execute();
    }

    await createDocumentTable('task_runs')
      .addColumn('id', 'text', notNull)
      .addColumn('generation', 'integer', notNull)
      .addColumn('task_id', 'text', notNull)
      .addColumn('number', 'bigint', notNull)
      .addColumn('ended_at', 'bigint')
      .addColumn('has_receipt', 'integer', notNull)
      .addColumn('day', 'text')
      .addColumn('model', 'text')
      .addColumn('cost_state', 'text')
      .addColumn('micros', 'bigint')
      .addPrimaryKeyConstraint('task_runs_key', ['id', 'generation'])
      .execute();
    await schema.createIndex('runs_of_task').on('task_runs').columns(['task_id', 'number']).execute();
    await schema
      .createIndex('runs_by_day')
      .on('task_runs')
      .columns(['day', 'micros'])
      .where('day', 'is not', null)
      .execute();

    await createDocumentTable('task_events')
      .addColumn('task_id', 'text', notNull)
      .addColumn('number', 'bigint', notNull)
      .addColumn('at', 'bigint', notNull)
      .addColumn('event', 'text', notNull)
      .addPrimaryKeyConstraint('task_events_key', ['task_id', 'number'])
      .execute();

    await schema
      .createTable('task_links')
      .addColumn('awaited', 'text', notNull)
      .addColumn('waiter', 'text', notNull)
      .addPrimaryKeyConstraint('task_links_key', ['awaited', 'waiter'])
      .execute();

    // Only delegation uses this table, but a released migration cannot be split.
    await createDocumentTable('workers')
      .addColumn('id', 'text', primaryKey)
      .addColumn('agent', 'text', notNull)
      .addColumn('seen_at', 'bigint', notNull)
      .addColumn('task_id', 'text')
      .execute();
  },
};

export const verifiedCommitsMigration: Migration = {
  name: '0027-verified-commits',
  async up(db) {
    await db.schema
      .createTable('verified_commits')
      .addColumn('sha', 'text', primaryKey)
      .addColumn('task_id', 'text', notNull)
      .execute();
    const runs = await db
      .selectFrom('task_runs')
      .select(['task_id', 'body'])
      .where('body', 'like', '%"verified":true%')
      .orderBy('ended_at')
      .execute();
    for (const { task_id, body } of runs) {
      // Not parsed: a row that was tampered with need not be JSON, and must not stop the upgrade.
      const sha = /"commit":"([0-9a-f]+)"/.exec(body)?.[1];
      if (sha)
        await db
          .insertInto('verified_commits')
          .values({ sha, task_id })
          .onConflict((conflict) => conflict.doNothing())
          .execute();
    }
  },
};

const boardUsageMigration: Migration = {
  name: '0028-board-usage',
  async up({ schema }) {
    await schema
      .createTable('board_usage')
      .addColumn('agent', 'text', notNull)
      .addColumn('kind', 'text', notNull)
      .addColumn('since', 'bigint', notNull)
      .addColumn('used', 'integer', notNull)
      .addPrimaryKeyConstraint('board_usage_key', ['agent', 'kind'])
      .execute();
  },
};

/** SQLite uses a partial index only for a query that has its condition word for word. */
export const IS_UNFINISHED = sql<boolean>`status not in ('done', 'dropped', 'tampered')`;

const steeringMigration: Migration = {
  name: '0049-schedules',
  async up({ schema }) {
    await schema.alterTable('tasks').addColumn('repeat_at', 'bigint').execute();
    const index = (name: string) => schema.createIndex(name).on('tasks');
    await index('tasks_by_repeat_at').column('repeat_at').where('repeat_at', 'is not', null).execute();
    await index('tasks_unfinished_by_author')
      .columns(['created_by', 'number'])
      .where(IS_UNFINISHED)
      .execute();
  },
};

const orderMigration: Migration = {
  name: '0050-task-order',
  async up(db) {
    for (const column of ['deadline', 'finished_at'])
      await db.schema.alterTable('tasks').addColumn(column, 'bigint').execute();
    const tasks = db.selectFrom('tasks').select(['number', 'status', 'body']).orderBy('number').limit(500);
    for (let batch = await tasks.execute(); batch.length > 0; ) {
      for (const { number, status, body } of batch) {
        // The body may have been tampered with. These columns only order a list.
        const { due_at, updated_at } = Object(parseIfJson(body, '{'));
        const hasEnded = ['done', 'dropped'].includes(status) && Number.isSafeInteger(updated_at);
        await db
          .updateTable('tasks')
          .set({
            deadline: Date.parse(String(due_at)) || null,
            finished_at: hasEnded ? Number(updated_at) : null,
          })
          .where('number', '=', number)
          .execute();
      }
      batch = await tasks.where('number', '>', batch.at(-1)?.number ?? 0).execute();
    }
    const index = (name: string) => db.schema.createIndex(name).on('tasks');
    await index('tasks_by_importance').columns(['status', 'rank', 'deadline', 'number']).execute();
    await index('tasks_by_finish').columns(['status', 'finished_at', 'number']).execute();
  },
};

/** Tasks, receipts, costs and decisions are kept, as letters are. Only runs with no receipt and no cost expire. */
export const expiries = [
  defineExpiry('task_runs', ['id', 'generation'], (eb, { historyFrom }) =>
    eb.and([eb('ended_at', '<', historyFrom), eb('has_receipt', '=', 0), eb('day', 'is', null)]),
  ),
  defineExpiry('task_events', ['task_id', 'number'], (eb, { historyFrom }) =>
    eb('at', '<', historyFrom).and('event', 'in', ['started', 'released', 'lapsed']),
  ),
  defineExpiry('board_usage', ['agent', 'kind'], (eb, { now }) => eb('since', '<', now - DAY)),
];

export const migrations = [
  boardMigration,
  verifiedCommitsMigration,
  boardUsageMigration,
  steeringMigration,
  orderMigration,
];
