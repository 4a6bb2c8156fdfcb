import { SECOND } from '../../platform/clock.ts';
import type { Gauge } from '../../platform/gauge.ts';
import type { Db } from '../../platform/store/store.ts';
import { TASK_STATUSES, type TaskStatus } from './fields.ts';

export async function countByStatus(db: Db): Promise<Record<TaskStatus, number>> {
  const rows = await db
    .selectFrom('tasks')
    .select(({ fn }) => ['status', fn.countAll<number>().as('count')])
    .where('status', 'is not', null)
    .groupBy('status')
    .execute();
  const counts = TASK_STATUSES.map((status) => [
    status,
    rows.find((row) => row.status === status)?.count ?? 0,
  ]);
  return Object.fromEntries(counts);
}

const waiting = (db: Db) => db.selectFrom('tasks').where('waiting_since', 'is not', null);

export const boardGauges: Gauge[] = [
  {
    name: 'tasks',
    help: 'Tasks on the board, by status.',
    read: async ({ store }) =>
      Object.entries(await countByStatus(store.db)).map(([status, value]) => ({ value, labels: { status } })),
  },
  {
    name: 'attention_items',
    help: 'Reviews and open questions that wait for the owner.',
    read: ({ store }) =>
      waiting(store.db)
        .select(({ fn }) => fn.countAll<number>().as('value'))
        .execute(),
  },
  {
    name: 'attention_oldest_seconds',
    help: 'How long the oldest of them has waited. Absent while none does.',
    async read({ store, clock }) {
      const oldest = await waiting(store.db)
        .select('waiting_since')
        .orderBy('waiting_since')
        .limit(1)
        .execute();
      return oldest.map(({ waiting_since }) => ({ value: (clock.now() - Number(waiting_since)) / SECOND }));
    },
  },
];
