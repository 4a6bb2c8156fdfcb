// Checks letters' files without an alert, for the audit and for the console's mark of a valid seal.

import type { Relay } from '../../../../platform/context.ts';
import type { Content } from '../../../../seal/format.ts';
import { DamagedFileError, isLetterPruned, StoredFile } from '../storage/read.ts';

/** Whether a letter's files match its seal. `content` must have been checked. */
export type FileChecker = (letterId: string, content?: Content) => Promise<boolean>;

/** The checker reads each file once, however many letters have it. */
export function createFileChecker(relay: Relay): FileChecker {
  const intact = new Set<string>();
  return async (letterId, content) => {
    try {
      for (const [position, { sha256 }] of (content?.attachments ?? []).entries()) {
        const file = await StoredFile.open(relay, letterId, position, sha256);
        if (!intact.has(file.id)) await file.verifyAll();
        intact.add(file.id);
      }
      return true;
    } catch (error) {
      if (!(error instanceof DamagedFileError)) throw error;
      return isLetterPruned(relay.store.db, letterId);
    }
  };
}
