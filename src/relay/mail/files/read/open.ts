// Opens a file of a letter whose seal has been checked. Whoever calls this has decided that its user may read the letter.

import type { Relay } from '../../../../platform/context.ts';
import { Refusal } from '../../../../platform/errors.ts';
import type { Attachment } from '../../../../seal/format.ts';
import { type FoundLetter, reportTampering } from '../../inbox/read.ts';
import { messages } from '../messages.ts';
import { isSameName } from '../names.ts';
import { DamagedFileError, isLetterPruned, StoredFile } from '../storage/read.ts';

export interface OpenAttachment {
  attachment: Attachment;
  position: number;
  file: StoredFile;
}

/** Refuses with `tampered`, and alerts the owner, if anything that `read` reads of the file was changed. */
export async function withAttachment<T>(
  relay: Relay,
  letter: FoundLetter,
  name: string,
  read: (opened: OpenAttachment) => Promise<T>,
): Promise<T> {
  if (!letter.content) throw new Refusal('pruned', messages.filePruned);
  const { attachments = [] } = letter.content;
  const position = attachments.findIndex((each) => isSameName(each.name, name));
  const attachment = attachments[position];
  if (!attachment) throw new Refusal('not_found', messages.noSuchFile);

  try {
    const file = await StoredFile.open(relay, letter.seal.id, position, attachment.sha256);
    return await read({ attachment, position, file });
  } catch (error) {
    if (!(error instanceof DamagedFileError)) throw error;
    if (await isLetterPruned(relay.store.db, letter.seal.id))
      throw new Refusal('pruned', messages.filePruned);
    await reportTampering(relay, letter.stored);
    throw new Refusal('tampered', messages.fileTampered);
  }
}
