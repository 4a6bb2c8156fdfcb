// A message from another relay, which comes with the proof of the letter that it carries.

import type { Message } from '@a2a-js/sdk';
import { hashBytes } from '../../platform/bytes.ts';
import { utcDate } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal } from '../../platform/errors.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { raiseAlertInOwnTransaction } from '../../relay/alerts/raise.ts';
import { bodyWithForwarded } from '../../relay/boxes/text.ts';
import { screenFields } from '../../relay/mail/leaks/screen.ts';
import type { Draft } from '../../relay/mail/send/address.ts';
import { messages } from '../messages.ts';
import { SEALS_EXTENSION } from '../seals/extension.ts';
import { pinRelay } from '../seals/pins.ts';
import { type OpenedProof, openLetterProof } from '../seals/proof.ts';
import { toDraft } from './message.ts';

export interface SealedMessage {
  draft: Draft;
  /** Who wrote it on the other relay, such as muse@ann. */
  author: string;
  seal: string;
}

/** Undefined if the message has no proof. */
export async function openSealedMessage(
  relay: Relay,
  caller: Caller,
  message: Message,
): Promise<SealedMessage | undefined> {
  const given = message.metadata?.[SEALS_EXTENSION];
  if (given === undefined) return undefined;
  const proof = await relay.rateLimits.mainThreadQueue.run(caller.agent, 0, () => openLetterProof(given));
  if (!proof) throw notAsSealed('The proof in metadata is malformed, or its seal does not hold.');
  const sealed = await toSealedDraft(relay, caller.agent, message, proof);
  await checkPin(relay, caller, proof);
  return sealed;
}

/** `sender` is the other relay's name on this one. The words are taken from the proof, so they cannot differ from it. */
export async function toSealedDraft(
  relay: Relay,
  sender: string,
  message: Message,
  proof: OpenedProof,
): Promise<SealedMessage> {
  const { subject, attachments: sealedFiles = [] } = proof.content;
  const draft = toDraft(message, { subject, body: bodyWithForwarded(proof.content) });
  const files = draft.attachments ?? [];
  const hashes = await Promise.all(files.map(({ bytes }) => bytes && hashBytes(bytes)));
  if (
    hashes.length !== sealedFiles.length ||
    sealedFiles.some(({ sha256 }, index) => sha256 !== hashes[index])
  )
    throw notAsSealed('The files are not those of the sealed letter, as bytes and in its order.');

  const author = `${proof.seal.from}@${sender}`;
  await screenFields(relay, { author: proof.seal.from }, { writer: sender });
  const attachments = files.map((file, index) => ({ ...file, name: sealedFiles[index]?.name }));
  return { draft: { ...draft, attachments }, author, seal: proof.jws };
}

/** The pin belongs to the caller's key, so the owner accepts another relay by giving it a new key. */
async function checkPin(relay: Relay, { agent, keyId }: Caller, proof: OpenedProof): Promise<void> {
  if (await pinRelay(relay, `key:${keyId}`, proof.relay)) return;
  await raiseAlertInOwnTransaction(relay, {
    type: 'a2a.keys_changed',
    title: messages.keysChangedTitle,
    text: messages.keysChanged(agent, keyId),
    page: '/access',
    data: { agent, key_id: keyId },
    once: `${keyId}:${utcDate(relay.clock.now())}`,
  });
  throw new Refusal(
    'forbidden',
    "This key was first used by a relay with another id or other signing keys. Nothing was sent, and this relay's owner has been alerted. Ask for a new key.",
  );
}

function notAsSealed(problem: string): Refusal {
  return new Refusal('invalid_argument', `${problem} Nothing was sent.`);
}
