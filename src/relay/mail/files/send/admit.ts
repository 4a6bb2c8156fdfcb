// The steps that every new file passes, however it came: the flood limit, and the scan.

import { buffer } from 'node:stream/consumers';
import { hashBytes } from '../../../../platform/bytes.ts';
import type { Relay } from '../../../../platform/context.ts';
import { Refusal } from '../../../../platform/errors.ts';
import { randomId } from '../../../../platform/ids.ts';
import { VERSION } from '../../../../platform/version.ts';
import type { Attachment } from '../../../../seal/format.ts';
import { gateSettings } from '../../../access/settings.ts';
import { readScannerConfig } from '../../leaks/scanner-config.ts';
import { messages } from '../messages.ts';
import type { FileScreeningOptions, ScreenedFile } from '../screen/screen-file.ts';
import { DamagedFileError, StoredFile } from '../storage/read.ts';
import type { FileContent } from '../storage/write.ts';

export interface NewFile {
  name: string;
  bytes: Uint8Array;
}

/** A file that the gate has passed. */
export interface AdmittedFile {
  id: string;
  attachment: Attachment;
  /** `hashGateRules` when it was scanned. */
  rules: string;
  redactions?: ScreenedFile['redactions'];
  /** Set if it is not stored yet. */
  content?: FileContent;
}

export type AdmitOptions = FileScreeningOptions & { agent: string };

/** Of all that decides whether a file passes. A stored file is scanned again only if this has changed. */
export function hashGateRules(relay: Relay): string {
  const rules = [VERSION, readScannerConfig(relay), relay.settings.get(gateSettings).allow_unscanned];
  return relay.identity.mac('gate rules', JSON.stringify(rules));
}

export async function countTowardsFloodLimit(
  { rateLimits }: Relay,
  agent: string,
  { bytes }: NewFile,
): Promise<void> {
  await rateLimits.countFiles(agent);
  await rateLimits.countFileBytes(agent, bytes.length);
}

/** Stores nothing. */
export async function admitFile(relay: Relay, file: NewFile, options: AdmitOptions): Promise<AdmittedFile> {
  await countTowardsFloodLimit(relay, options.agent, file);
  return scanNewFile(relay, file, options);
}

export async function scanNewFile(
  relay: Relay,
  file: NewFile,
  options: AdmitOptions,
): Promise<AdmittedFile & { content: FileContent }> {
  const { screenFile } = await import('../screen/screen-file.ts');
  const rules = hashGateRules(relay);
  const { name, type, bytes, scanned, text, preview, redactions } = await screenFile(relay, file, options);
  const sha256 = await hashBytes(bytes);
  return {
    id: randomId('file'),
    attachment: { name, type, size: bytes.length, sha256, scanned },
    rules,
    redactions,
    content: { bytes, sha256, rules, text, preview },
  };
}

/** For an upload or a forwarded file, which has passed the gate before, and is now to go under `name`. */
export async function readmitFile(
  relay: Relay,
  name: string,
  stored: AdmittedFile,
  options: AdmitOptions,
): Promise<AdmittedFile> {
  let file: AdmittedFile = { ...stored, redactions: undefined };
  if (stored.rules !== hashGateRules(relay)) {
    file = await admitFile(relay, { name, bytes: await readBytes(relay, stored) }, options);
  } else if (name !== stored.attachment.name) {
    // Only the name is new, so it is scanned as that of an empty file.
    const { attachment, redactions } = await admitFile(relay, { name, bytes: new Uint8Array() }, options);
    file = { ...stored, attachment: { ...stored.attachment, name: attachment.name }, redactions };
  }
  const earlier = (stored.redactions ?? []).map((each) => ({ ...each, index: options.index ?? 0 }));
  return { ...file, redactions: [...earlier, ...(file.redactions ?? [])] };
}

async function readBytes(relay: Relay, { id, attachment }: AdmittedFile): Promise<Buffer> {
  try {
    return await buffer((await StoredFile.openById(relay, id, attachment.sha256)).bytes());
  } catch (error) {
    throw error instanceof DamagedFileError ? new Refusal('not_found', messages.fileGone) : error;
  }
}
