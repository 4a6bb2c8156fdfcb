// Reads what a contact returns, a task or a message, as a state and a list of answers.

import { type Message, type Part, Role, type Task, TaskState } from '@a2a-js/sdk';
import { HTTP_STATUS } from '../../../platform/errors.ts';
import { SEALS_EXTENSION } from '../../seals/extension.ts';
import { callerChosenId } from '../../send/message.ts';
import { MAX_REPLIES } from '../../tasks/replies.ts';
import { reasons } from '../messages.ts';
import { ContactError } from './errors.ts';

export interface RemoteAnswer {
  /** The same each time that it is fetched. */
  id: string;
  parts: Part[];
  proof?: unknown;
}

export interface RemoteResult {
  task_id: string | null;
  context_id: string | null;
  changed_at: string | null;
  state: 'open' | 'asking' | 'done' | 'failed' | 'rejected';
  answers: RemoteAnswer[];
  /** Another relay's receipt. */
  proof?: unknown;
  /** Why another relay rejected it, if that is one of this relay's own codes. */
  code?: string;
}

const STATES: Partial<Record<TaskState, RemoteResult['state']>> = {
  [TaskState.TASK_STATE_COMPLETED]: 'done',
  [TaskState.TASK_STATE_INPUT_REQUIRED]: 'asking',
  [TaskState.TASK_STATE_AUTH_REQUIRED]: 'asking',
  [TaskState.TASK_STATE_FAILED]: 'failed',
  [TaskState.TASK_STATE_CANCELED]: 'failed',
  [TaskState.TASK_STATE_REJECTED]: 'rejected',
};

export function readResult(result: Message | Task, isRelay: boolean): RemoteResult {
  const context_id = checkedId(result.contextId);
  if ('messageId' in result) {
    const answers = [{ id: '', parts: result.parts }];
    return { task_id: null, context_id, changed_at: null, state: 'done', answers };
  }
  const { id, status, metadata } = result;
  if (!id) throw new ContactError('failed', reasons.notA2a);
  const state = (status && STATES[status.state]) ?? 'open';
  return {
    task_id: checkedId(id),
    context_id,
    changed_at: checkedId(status?.timestamp),
    state,
    answers: isRelay ? repliesOfRelay(result) : state === 'open' ? [] : answerOfAgent(result),
    proof: metadata?.[SEALS_EXTENSION],
    code: refusalCodeIn(status?.message),
  };
}

/** Each artifact is a letter of its own. */
function repliesOfRelay({ artifacts }: Task): RemoteAnswer[] {
  return artifacts.slice(0, MAX_REPLIES).map(({ artifactId, parts, metadata }) => ({
    id: artifactId,
    parts,
    proof: metadata?.[SEALS_EXTENSION],
  }));
}

/** Any other agent's artifacts can change until it stops, and then make one letter with its last words. */
function answerOfAgent({ artifacts, status, history }: Task): RemoteAnswer[] {
  const spoken =
    artifacts.length > 0 ? undefined : history.slice(-1).find(({ role }) => role === Role.ROLE_AGENT);
  const message = status?.message ?? spoken;
  const parts = [...(message?.parts ?? []), ...artifacts.flatMap(({ parts }) => parts)];
  return parts.length > 0 ? [{ id: `${status?.state} ${message?.messageId}`, parts }] : [];
}

function refusalCodeIn(message: Message | undefined): string | undefined {
  const codes = message?.parts.map(({ content }) => content?.$case === 'data' && content.value?.error?.code);
  return codes?.find((code) => typeof code === 'string' && Object.hasOwn(HTTP_STATUS, code));
}

/** It is stored. */
function checkedId(id: string | undefined): string | null {
  if (!callerChosenId.safeParse(id ?? '').success) throw new ContactError('failed', reasons.notA2a);
  return id || null;
}
