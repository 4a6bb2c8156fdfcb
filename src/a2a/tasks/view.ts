// Builds the task that a caller sees from sealed letters: its own is the history, and each reply is an artifact.

import { Task } from '@a2a-js/sdk';
import { iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import { bodyWithForwarded } from '../../relay/boxes/text.ts';
import { createDownloadLink } from '../../relay/mail/files/links.ts';
import { recordFetched } from '../../relay/mail/inbox/fetched.ts';
import { type FoundLetter, findLetter, handleMarkRead } from '../../relay/mail/inbox/read.ts';
import type { Content } from '../../seal/format.ts';
import { SEALS_EXTENSION } from '../seals/extension.ts';
import { toLetterProof } from '../seals/proof.ts';
import { type BoxCall, type TaskRecord, taskMac } from './records.ts';

export interface OpenedTask {
  record: TaskRecord;
  letter: FoundLetter;
  replies: FoundLetter[];
}

export interface TaskParts {
  history: boolean;
  artifacts: boolean;
}

const NOTES = {
  erased: "The relay's owner erased this letter before it was read.",
  answeredLater: 'The reply to a later message of this context answers this one too.',
  pruned: 'The relay no longer keeps the reply: it was old, or the owner erased it.',
};

/** The whole task, for a caller that is about to be given it. */
export async function handOverTask(
  relay: Relay,
  call: BoxCall,
  record: TaskRecord,
  historyLength: number | undefined,
): Promise<Task> {
  const opened = await openTask(relay, call, record);
  await markHandedOver(relay, call, opened.replies);
  return toTask(relay, call, opened, { history: historyLength !== 0, artifacts: true });
}

/** Checks every seal, and that the row has not been edited to show the caller other words. */
export async function openTask(relay: Relay, { caller }: BoxCall, record: TaskRecord): Promise<OpenedTask> {
  const letter = await findLetter(relay, caller.agent, record.id);
  const replies: FoundLetter[] = [];
  for (const id of JSON.parse(record.replies)) replies.push(await findLetter(relay, caller.agent, id));
  const isReply = ({ seal, content }: FoundLetter) =>
    seal.from === letter.seal.box && (content === undefined || content.in_reply_to === record.id);
  if (record.mac === taskMac(relay.identity, record) && replies.every(isReply))
    return { record, letter, replies };
  throw new Refusal(
    'tampered',
    'This task was changed in the database, so it is withheld. Send the message again.',
  );
}

/** A2A has no call for marking mail. Without this, the caller's box would fill with replies that it already has. */
export async function markHandedOver(
  relay: Relay,
  { caller }: BoxCall,
  replies: FoundLetter[],
): Promise<void> {
  const unread = replies.map(({ stored }) => stored).filter(({ read_at }) => read_at === null);
  if (unread.length === 0) return;
  await recordFetched(relay, unread);
  await handleMarkRead(
    relay,
    caller,
    unread.map(({ id }) => id),
  );
}

export function toTask(relay: Relay, call: BoxCall, opened: OpenedTask, wanted: TaskParts): Task {
  const { record, letter, replies } = opened;
  const ids = { taskId: record.id, contextId: record.context_id };
  const note = noteOn(opened);
  const proofOf = ({ stored }: FoundLetter) => {
    const proof = call.wantsProofs && toLetterProof(relay, stored);
    return proof ? { metadata: { [SEALS_EXTENSION]: proof }, extensions: [SEALS_EXTENSION] } : {};
  };
  const partsOf = ({ seal }: FoundLetter, content: Content) => [
    { text: bodyWithForwarded(content) },
    ...(content.attachments ?? []).map(({ name, type }, position) => ({
      url: createDownloadLink(relay, call, seal.id, position),
      filename: name,
      mediaType: type,
    })),
  ];
  const toArtifact = (reply: FoundLetter) =>
    reply.content
      ? {
          artifactId: reply.seal.id,
          name: reply.content.subject,
          parts: partsOf(reply, reply.content),
          ...proofOf(reply),
        }
      : [];

  return Task.fromJSON({
    id: record.id,
    contextId: record.context_id,
    status: {
      state: record.state,
      timestamp: iso(record.updated_at),
      message: note && {
        messageId: `${record.id}:${note}`,
        ...ids,
        role: 'ROLE_AGENT',
        parts: [{ text: NOTES[note] }],
      },
    },
    history:
      wanted.history && letter.content
        ? [
            {
              messageId: record.message_id,
              ...ids,
              role: 'ROLE_USER',
              parts: partsOf(letter, letter.content),
            },
          ]
        : [],
    artifacts: wanted.artifacts ? replies.flatMap(toArtifact) : [],
    metadata: proofOf(letter).metadata,
  });
}

/** Why a task that has ended has no artifact. */
function noteOn({ record, replies }: OpenedTask): keyof typeof NOTES | undefined {
  if (record.state === 'TASK_STATE_CANCELED') return 'erased';
  if (record.state !== 'TASK_STATE_COMPLETED' || replies.some(({ content }) => content)) return undefined;
  return replies.length === 0 ? 'answeredLater' : 'pruned';
}
