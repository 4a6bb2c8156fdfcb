// One write to the board. Tasks are edited in memory, then saved with their history, alerts and notices in a single
// database transaction.

import { iso } from '../../../platform/clock.ts';
import type { Relay } from '../../../platform/context.ts';
import type { Tables, Tx } from '../../../platform/store/store.ts';
import { type Alert, raiseAlert } from '../../../relay/alerts/raise.ts';
import { type RelayNotice, sendNotices } from '../../../relay/mail/send/notices.ts';
import type { OwnerQueueState, TaskEvent } from '../results.ts';
import { measureOwnerQueue, queueFullAlert } from '../rules/owner-queue.ts';
import type { Run, Task } from '../task.ts';
import { runColumns, taskColumns } from './index-columns.ts';
import { BoardReader, type TaskRow } from './reader.ts';
import { macDocument } from './row-mac.ts';

export class BoardTransaction extends BoardReader {
  readonly #tx: Tx;
  /** The tasks loaded or added in this transaction, each with its last stored row. */
  readonly #tasks = new Map<string, { task: Task; stored?: TaskRow }>();
  readonly #runs = new Map<Run, string | undefined>();
  readonly #events: Tables['task_events'][] = [];
  readonly #alerts: Alert[] = [];
  readonly #notices: RelayNotice[] = [];
  /** The owner's queue as it was before this transaction first added to it. Unset if nothing was added. */
  #ownerQueueBefore?: OwnerQueueState;

  /** One lock for the whole board: a claim must see every other claim, question and reservation. */
  static async begin(relay: Relay, tx: Tx): Promise<BoardTransaction> {
    await tx.lock('board');
    return new BoardTransaction(relay, tx);
  }

  private constructor(relay: Relay, tx: Tx) {
    super(relay, tx.db);
    this.#tx = tx;
  }

  override parseTask(row: TaskRow): Task | undefined {
    const known = this.#tasks.get(row.id);
    if (known) return known.task;
    const task = super.parseTask(row);
    if (task) this.#tasks.set(task.id, { task, stored: row });
    if (task?.run) this.#runs.set(task.run, JSON.stringify(task.run));
    return task;
  }

  addTask(task: Task): void {
    this.#tasks.set(task.id, { task });
  }

  addRun(task: Task, run: Run): void {
    task.run = run;
    this.#runs.set(run, undefined);
  }

  addEvent(
    task: Task,
    event: string,
    by: string,
    more: Pick<TaskEvent, 'run_id' | 'note' | 'before'> = {},
  ): void {
    const number = ++task.events;
    task.updated_at = this.now;
    const entry: TaskEvent = { at: iso(this.now), event, by, ...more };
    const document = macDocument(this.relay, ['task-event', task.id, number], entry);
    this.#events.push({ task_id: task.id, number, at: this.now, event, ...document });
  }

  alert(alert: Alert): void {
    this.#alerts.push(alert);
  }

  notify(notice: RelayNotice): void {
    this.#notices.push(notice);
  }

  /**
   * Writes the changes so far, so that later queries see them. Index columns are recomputed from the task, which
   * overwrites any direct edit to them.
   */
  async save(): Promise<void> {
    const addsToQueue = [...this.#tasks.values()].some(
      ({ task, stored }) => (taskColumns(task).waiting_minutes ?? -1) > (stored?.waiting_minutes ?? -1),
    );
    if (addsToQueue) this.#ownerQueueBefore ??= await measureOwnerQueue(this);

    for (const entry of this.#tasks.values()) {
      const { task, stored } = entry;
      const row = { ...taskColumns(task), ...macDocument(this.relay, ['task', task.id], task) };
      const changed = Object.entries(row).filter(
        ([name, value]) => value !== stored?.[name as keyof TaskRow],
      );
      if (!stored) await this.db.insertInto('tasks').values(row).execute();
      else if (changed.length > 0)
        await this.db
          .updateTable('tasks')
          .set(Object.fromEntries(changed))
          .where('id', '=', task.id)
          .execute();
      entry.stored = row;
    }
    for (const [run, stored] of this.#runs) {
      if (JSON.stringify(run) === stored) continue;
      const row = {
        ...runColumns(run),
        ...macDocument(this.relay, ['task-run', run.id, run.generation], run),
      };
      await this.db
        .insertInto('task_runs')
        .values(row)
        .onConflict((conflict) => conflict.columns(['id', 'generation']).doUpdateSet(row))
        .execute();
      this.#runs.set(run, row.body);
    }
  }

  async finish(): Promise<void> {
    await this.save();
    if (this.#ownerQueueBefore?.full === false) {
      const ownerQueue = await measureOwnerQueue(this);
      if (ownerQueue.full) this.alert(queueFullAlert(ownerQueue));
    }
    for (const event of this.#events) {
      await this.db
        .insertInto('task_events')
        .values(event)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
    if (this.#events.length > 0) this.#tx.hint('board');
    // Boxes are locked before alerts, in the same order as when a letter is sent.
    await sendNotices(this.relay, this.#tx, this.#notices);
    for (const alert of this.#alerts) await raiseAlert(this.#tx, this.now, alert);
  }
}
