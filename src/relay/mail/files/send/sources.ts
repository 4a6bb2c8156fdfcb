// The ways in which a letter can name a file, and how each becomes bytes or an upload.

import type { z } from 'zod';
import { hashBytes } from '../../../../platform/bytes.ts';
import { SECOND } from '../../../../platform/clock.ts';
import type { Relay } from '../../../../platform/context.ts';
import { Refusal } from '../../../../platform/errors.ts';
import { downloadUntrustedUrl, PUBLIC_ONLY } from '../../../../platform/outbound/untrusted-urls.ts';
import { MAX_FILE_BYTES } from '../limits.ts';
import { messages } from '../messages.ts';
import { checkFileName } from '../names.ts';
import type { attachmentsArgument, fileArgument } from '../schemas.ts';
import type { AdmitOptions, AdmittedFile, NewFile } from './admit.ts';
import { findUploadToSend } from './uploads.ts';

/** `bytes` and `url` are for callers inside the relay, such as the console. A `url` is treated as untrusted. */
export type AttachmentDraft = z.output<typeof attachmentsArgument>[number] & {
  bytes?: Uint8Array;
  url?: string;
};

export interface FileDrafts {
  attachments?: AttachmentDraft[];
  file?: z.output<typeof fileArgument>;
}

export type FileSource = NewFile | { name: string; uploaded: AdmittedFile };

interface SourceOptions extends AdmitOptions {
  index: number;
  /** Whether a URL must be public HTTPS even if `outbound.allow_private` lists it. */
  publicOnly?: boolean;
}

/** Leaves time for the scan within the minute that an app waits for a tool. */
const DOWNLOAD_TIMEOUT_MS = 30 * SECOND;

/** In the order of `attachments`, and then `file`. */
export function listFileDrafts({ attachments = [], file }: FileDrafts): AttachmentDraft[] {
  return file ? [...attachments, { name: file.file_name ?? 'file', url: file.download_url }] : attachments;
}

export function mayHaveFiles(draft: FileDrafts & { forward?: string }): boolean {
  return draft.forward !== undefined || listFileDrafts(draft).length > 0;
}

/** What an idempotency key compares. ChatGPT gives one file another `download_url` each time, so that is left out. */
export async function fingerprintFiles({ attachments = [], file }: FileDrafts): Promise<unknown[]> {
  const given = attachments.map(async ({ name, text, base64, upload, url, bytes }) => [
    name,
    text,
    base64,
    upload,
    url,
    bytes && (await hashBytes(bytes)),
  ]);
  return [...(await Promise.all(given)), ...(file ? [file.file_id] : [])];
}

export async function resolveSource(
  relay: Relay,
  { name, text, base64, upload, bytes, url }: AttachmentDraft,
  options: SourceOptions,
): Promise<FileSource> {
  const { index } = options;
  if ([text, base64, upload, bytes, url].filter((each) => each !== undefined).length !== 1)
    throw invalidAttachment(
      index,
      'must have exactly one of text, base64 and upload, and it must not be empty',
    );
  if (name !== undefined) checkFileName(name, index);

  if (upload !== undefined) {
    const uploaded = await findUploadToSend(relay, upload.trim(), options);
    if (uploaded) return { name: name ?? uploaded.attachment.name, uploaded };
    throw new Refusal('not_found', messages.noSuchUpload(index), { index });
  }
  if (name === undefined) throw invalidAttachment(index, 'needs a name');
  if (url !== undefined) return { name, bytes: await downloadFile(relay, url, options) };
  if (base64 !== undefined) return { name, bytes: decodeBase64(base64, index) };
  return { name, bytes: bytes ?? Buffer.from(text ?? '') };
}

async function downloadFile(
  { settings, rateLimits }: Relay,
  url: string,
  { agent, publicOnly }: SourceOptions,
): Promise<Buffer> {
  await rateLimits.countOutboundCall(agent);
  const limits = { maxBytes: MAX_FILE_BYTES, timeoutMs: DOWNLOAD_TIMEOUT_MS };
  const answer = await downloadUntrustedUrl(publicOnly ? PUBLIC_ONLY : settings, url, limits);
  if (!('failure' in answer) && answer.status === 200) return answer.body;
  if ('failure' in answer && answer.failure === 'too_large')
    throw new Refusal('too_large', messages.tooLarge, { limit: MAX_FILE_BYTES });

  const [reason, isTemporary] =
    'failure' in answer
      ? [answer.reason, answer.failure !== 'not_allowed']
      : [`its server answered HTTP ${answer.status}`, answer.status >= 500];
  throw new Refusal(
    isTemporary ? 'unavailable' : 'invalid_argument',
    `The file could not be fetched from its URL: ${reason}. Nothing was sent. Pass the file again, or put its text in attachments.`,
  );
}

/** Node's decoder skips what is not base64, which would send a damaged file as if it were whole. */
export function isWholeBase64(given: string): boolean {
  const text = given.replace(/\s+/g, '');
  const isWhole = text.endsWith('=') ? text.length % 4 === 0 : text.length % 4 !== 1;
  return isWhole && /^[A-Za-z\d+/_-]+={0,2}$/.test(text);
}

function decodeBase64(text: string, index: number): Buffer {
  if (isWholeBase64(text)) return Buffer.from(text, 'base64');
  throw invalidAttachment(index, 'has a base64 that is cut short or holds other characters');
}

function invalidAttachment(index: number, problem: string): Refusal {
  const message = `attachments.${index} ${problem}. Nothing was sent. Correct this and call again.`;
  return new Refusal('invalid_argument', message, { index });
}
