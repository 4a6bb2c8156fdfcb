// A task is a letter that came by A2A. Its state is worked out from that letter and its replies.

import { sql } from 'kysely';
import type { Relay } from '../../platform/context.ts';
import type { Db, Tables } from '../../platform/store/store.ts';
import type { ToolCall } from '../../platform/tools/tool.ts';
import type { RelayIdentity } from '../../relay/access/identity.ts';
import { parseLetterId } from '../../relay/boxes/letters.ts';
import { ProtocolRefusal } from '../errors.ts';
import type { AgentAddress } from '../request.ts';
import { linkReplies } from './replies.ts';

/** A call to one box. Its tasks, contexts and message ids are apart from those of any other caller or box. */
export interface BoxCall extends ToolCall, AgentAddress {
  wantsProofs: boolean;
}

type StateName = `TASK_STATE_${'SUBMITTED' | 'WORKING' | 'COMPLETED' | 'CANCELED'}`;

export type TaskRecord = Tables['a2a_tasks'] & { state: StateName; updated_at: number };

/** A letter that the owner erased before it was read has a `read_at` of 0. */
export const STATE = sql<StateName>`case
  when answered_at is not null then 'TASK_STATE_COMPLETED'
  when fetched_at is not null or read_at > 0 then 'TASK_STATE_WORKING'
  when read_at = 0 then 'TASK_STATE_CANCELED'
  else 'TASK_STATE_SUBMITTED' end`;

export const UPDATED_AT = sql<number>`coalesce(answered_at, fetched_at, nullif(read_at, 0), stored_at)`;

export function selectOwnTasks(db: Db, { caller, recipient }: BoxCall) {
  return db.selectFrom('a2a_tasks').where('caller', '=', caller.agent).where('recipient', '=', recipient);
}

export function selectTaskRecords(db: Db, call: BoxCall) {
  return selectOwnTasks(db, call)
    .innerJoin('letters', 'letters.id', 'a2a_tasks.id')
    .selectAll('a2a_tasks')
    .select([STATE.as('state'), UPDATED_AT.as('updated_at')]);
}

export async function loadTask(relay: Relay, call: BoxCall, givenId: string): Promise<TaskRecord> {
  await linkReplies(relay, call.caller.agent, call.recipient);
  const id = parseLetterId(String(givenId)) ?? '';
  const record = await selectTaskRecords(relay.store.db, call)
    .where('a2a_tasks.id', '=', id)
    .executeTakeFirst();
  if (record) return record;
  throw new ProtocolRefusal('TASK_NOT_FOUND', 'You have no task with that id here. Take ids from ListTasks.');
}

export function hasEnded({ state }: TaskRecord): boolean {
  return state === 'TASK_STATE_COMPLETED' || state === 'TASK_STATE_CANCELED';
}

export function taskMac(
  identity: RelayIdentity,
  { id, message_id, context_id }: Pick<TaskRecord, 'id' | 'message_id' | 'context_id'>,
): string {
  return identity.mac('a2a task', id, message_id, context_id);
}
