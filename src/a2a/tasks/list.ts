// ListTasks: the caller's tasks with one box, those that changed last first.

import { type ListTasksRequest, type ListTasksResponse, TaskState, taskStateToJSON } from '@a2a-js/sdk';
import { sql } from 'kysely';
import { z } from 'zod';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { createArgumentParser } from '../../platform/tools/arguments.ts';
import { decodeCursor, encodeCursor } from '../../relay/access/cursors.ts';
import { MIB } from '../../relay/mail/files/limits.ts';
import { refusalOrRethrow } from '../../relay/mail/send/gate.ts';
import { callerChosenId } from '../send/message.ts';
import { type BoxCall, STATE, selectTaskRecords, type TaskRecord, UPDATED_AT } from './records.ts';
import { linkReplies } from './replies.ts';
import { markHandedOver, type OpenedTask, openTask, toTask } from './view.ts';

/** A page ends early once its letters are this long. */
const MAX_PAGE_CHARS = 2 * MIB;

const parseFilter = createArgumentParser(
  z.object({
    contextId: callerChosenId.optional(),
    pageSize: z.int().min(1).max(100).default(50),
    statusTimestampAfter: z.iso.datetime({ offset: true, error: 'must be a time in ISO 8601' }).optional(),
  }),
);

/** Where the previous page ended. */
type Position = Partial<Pick<TaskRecord, 'id' | 'updated_at'>>;

export async function listTasks(
  relay: Relay,
  call: BoxCall,
  params: ListTasksRequest,
): Promise<ListTasksResponse> {
  const { store, identity, rateLimits } = relay;
  const { contextId, pageSize, statusTimestampAfter } = parseFilter(params);
  if (params.status === TaskState.UNRECOGNIZED)
    throw new Refusal('invalid_argument', 'status must be a state, such as TASK_STATE_COMPLETED.');
  const listing = `a2a tasks:${call.caller.agent}:${call.recipient}`;
  const position = decodeCursor<Position>(identity, listing, {}, params.pageToken || undefined);
  await linkReplies(relay, call.caller.agent, call.recipient);

  let matching = selectTaskRecords(store.db, call);
  if (contextId) matching = matching.where('context_id', '=', contextId);
  if (params.status)
    matching = matching.where(STATE, '=', taskStateToJSON(params.status) as TaskRecord['state']);
  if (statusTimestampAfter) matching = matching.where(UPDATED_AT, '>=', Date.parse(statusTimestampAfter));
  const { total } = await matching
    .clearSelect()
    .select((eb) => eb.fn.countAll().as('total'))
    .executeTakeFirstOrThrow();
  if (position.id)
    matching = matching.where(
      sql<boolean>`(${UPDATED_AT}, a2a_tasks.id) < (${position.updated_at}, ${position.id})`,
    );
  const records = await matching
    .orderBy(UPDATED_AT, 'desc')
    .orderBy('a2a_tasks.id', 'desc')
    .limit(pageSize + 1)
    .execute();

  const { page, taken } = await rateLimits.mainThreadQueue.run(call.caller.agent, 0, () =>
    openPage(relay, call, records.slice(0, pageSize)),
  );
  const wanted = { history: Boolean(params.historyLength), artifacts: params.includeArtifacts === true };
  if (wanted.artifacts) for (const { replies } of page) await markHandedOver(relay, call, replies);
  const last = taken < records.length ? records[taken - 1] : undefined;
  return {
    tasks: page.map((opened) => toTask(relay, call, opened, wanted)),
    nextPageToken: last ? encodeCursor(identity, listing, { id: last.id, updated_at: last.updated_at }) : '',
    pageSize,
    totalSize: Number(total),
  };
}

/** Leaves out a task that is withheld, so that it does not hide the others. */
async function openPage(relay: Relay, call: BoxCall, records: TaskRecord[]) {
  const page: OpenedTask[] = [];
  let [taken, chars] = [0, 0];
  for (const record of records) {
    if (chars > MAX_PAGE_CHARS) break;
    taken++;
    const opened = await openTask(relay, call, record).catch(refusalOrRethrow);
    if (opened instanceof Refusal) continue;
    page.push(opened);
    for (const { stored } of [opened.letter, ...opened.replies]) chars += stored.content?.length ?? 0;
  }
  return { page, taken };
}
