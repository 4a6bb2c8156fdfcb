// Reads the board at one instant. Every task that is shown or changed is parsed here, after its MAC is checked.

import type { Relay } from '../../../platform/context.ts';
import { Refusal } from '../../../platform/errors.ts';
import type { Db, Tables } from '../../../platform/store/store.ts';
import { messages } from '../messages.ts';
import { boardSettings } from '../settings.ts';
import type { Run, Task } from '../task.ts';
import { verifyDocument } from './row-mac.ts';

export type TaskRow = Tables['tasks'];

/** The status column of a row whose document failed its MAC, once the owner has been told. */
export const TAMPERED_STATUS = 'tampered';

const TASK_ID = /^task_[a-z0-9]{12}$/;

export function isTaskId(id: string): boolean {
  return TASK_ID.test(id);
}

export class BoardReader {
  readonly relay: Relay;
  readonly db: Db;
  readonly now: number;
  readonly settings;
  /** The rows that failed their MAC check when read: each row's stored MAC, by task id. */
  readonly tampered = new Map<string, string>();

  constructor(relay: Relay, db: Db) {
    this.relay = relay;
    this.db = db;
    this.now = relay.clock.now();
    this.settings = relay.settings.get(boardSettings);
  }

  get taskQuery() {
    return this.db.selectFrom('tasks').selectAll();
  }

  /** The tasks that a query finds, without any that were tampered with. */
  async tasks(query: { execute(): Promise<TaskRow[]> }): Promise<Task[]> {
    return (await query.execute()).flatMap((row) => this.parseTask(row) ?? []);
  }

  /** `argument` is what a `not_found` refusal calls the id, such as `parent`. */
  async task(id: string, argument = 'id'): Promise<Task> {
    const row = isTaskId(id) ? await this.taskQuery.where('id', '=', id).executeTakeFirst() : undefined;
    if (!row) {
      const refusal = new Refusal('not_found', `${argument} names no task. search_tasks lists them.`);
      throw argument === 'id' ? refusal.withOwnerMessage(messages.noSuchTask) : refusal;
    }
    const task = this.parseTask(row);
    if (task) return task;
    throw new Refusal(
      'tampered',
      'This task was changed in the database, so it is withheld. Your owner has been told.',
    );
  }

  /** The number of the newest task, or 0. */
  async lastNumber(): Promise<number> {
    const newest = this.db.selectFrom('tasks').select('number').orderBy('number', 'desc').limit(1);
    return (await newest.executeTakeFirst())?.number ?? 0;
  }

  get runQuery() {
    return this.db.selectFrom('task_runs').selectAll();
  }

  async runs(query: { execute(): Promise<Tables['task_runs'][]> }): Promise<Run[]> {
    const rows = await query.execute();
    return rows.flatMap(
      (row) => verifyDocument<Run>(this.relay, ['task-run', row.id, row.generation], row) ?? [],
    );
  }

  parseTask(row: TaskRow): Task | undefined {
    const task = verifyDocument<Task>(this.relay, ['task', row.id], row);
    if (!task && row.status !== TAMPERED_STATUS) this.tampered.set(row.id, row.mac);
    return task;
  }
}
