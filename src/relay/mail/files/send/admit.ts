// The steps that every new file passes, however it came: the flood limit, and the scan.

import type { Relay } from '../../../../platform/context.ts';
import { randomId } from '../../../../platform/ids.ts';
import type { Attachment } from '../../../../seal/format.ts';
import type { FileScreeningOptions, ScreenedFile } from '../screen/screen-file.ts';
import { hashBytes } from '../storage/pieces.ts';
import type { FileContent } from '../storage/write.ts';

export interface NewFile {
  name: string;
  bytes: Uint8Array;
}

/** A file that the gate has passed. */
export interface AdmittedFile {
  id: string;
  attachment: Attachment;
  redactions?: ScreenedFile['redactions'];
  /** Set if it is not stored yet. */
  content?: FileContent;
}

/** Stores nothing. */
export async function admitFile(
  relay: Relay,
  file: NewFile,
  options: FileScreeningOptions & { agent: string },
): Promise<AdmittedFile & { content: FileContent }> {
  await relay.rateLimits.countFiles(options.agent);
  await relay.rateLimits.countFileBytes(options.agent, file.bytes.length);
  const { screenFile } = await import('../screen/screen-file.ts');
  const { name, type, bytes, scanned, text, preview, redactions } = await screenFile(relay, file, options);
  const sha256 = await hashBytes(bytes);
  return {
    id: randomId('file'),
    attachment: { name, type, size: bytes.length, sha256, scanned },
    redactions,
    content: { bytes, sha256, text, preview },
  };
}
