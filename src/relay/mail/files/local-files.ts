// Files on the agent's own machine: uploading them by path, and saving a letter's into a folder.

import { mkdir, open, readFile, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Connection, callRelay } from '../../../http/rest/client.ts';
import { codeOf, Refusal, UsageError } from '../../../platform/errors.ts';
import type { Attachment } from '../../../seal/format.ts';
import { nativeCrypto } from '../../../seal/native.ts';
import type { LetterResult } from '../results.ts';
import { readLetter } from '../tools.ts';
import { createFileClient } from './client.ts';
import { MAX_FILE_BYTES, MAX_FILES } from './limits.ts';
import { messages } from './messages.ts';
import { isSameName, numberedName, splitName, UNSAFE_IN_NAME } from './names.ts';

export interface LocalFile {
  path: string;
  /** By default, the last part of the path. */
  name?: string;
  /** Its place among the letter's attachments, for a refusal. By default, its place in the list. */
  index?: number;
}

export interface SaveRequest {
  id: string;
  name?: string;
  folder: string;
  /** Goes before each name, so that a sender cannot choose one that a program acts on, such as AGENTS.md. */
  prefix?: string;
}

export interface SavedFile extends Attachment {
  path: string;
}

/** File systems allow 255 bytes, which is only 85 Thai letters. The rest is for the extension and a number. */
const MAX_STEM_BYTES = 230;
const UNSAFE_ON_WINDOWS = /[<>:"|?*]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/gi;

/** Gives `send_letter`'s attachments. Every path is checked before any is uploaded. */
export async function uploadPaths(
  connection: Connection,
  files: LocalFile[],
  redact?: boolean,
): Promise<{ name: string; upload: string }[]> {
  if (files.length > MAX_FILES) throw new Refusal('too_large', messages.tooManyFiles, { limit: MAX_FILES });
  const sizes = await Promise.all(files.map(({ path }) => sizeOfFile(path)));
  if (sizes.reduce((sum, size) => sum + size, 0) > MAX_FILE_BYTES)
    throw new Refusal('too_large', messages.tooLarge, { limit: MAX_FILE_BYTES });

  const attachments = [];
  for (const [position, { path, name: givenName = basename(path), index = position }] of files.entries()) {
    const bytes = await readFile(path).catch(cannotAttach(path));
    const { name, upload } = await createFileClient(connection)
      .uploadFile({ name: givenName, bytes, redact })
      .catch((error) => Promise.reject(error instanceof Refusal ? atIndex(error, index) : error));
    attachments.push({ name, upload });
  }
  return attachments;
}

/** Saves the file `name`, or else all of the letter's. A name that is taken in `folder` gets a number. */
export async function saveAttachments(
  connection: Connection,
  { id, name, folder, prefix = '' }: SaveRequest,
): Promise<SavedFile[]> {
  const { attachments = [] } = (await callRelay(connection, readLetter, {
    id,
    max_chars: 1,
  })) as LetterResult;
  if (attachments.length === 0) throw new Refusal('not_found', 'This letter has no files.');
  const wanted = attachments.filter((each) => name === undefined || isSameName(each.name, name));
  if (wanted.length === 0) throw new Refusal('not_found', messages.noSuchFile);

  // All are fetched first, so that a refusal leaves nothing in the folder.
  const fetched = [];
  for (const attachment of wanted) {
    const bytes = await createFileClient(connection).downloadFile({ id, name: attachment.name });
    if (nativeCrypto.sha256(bytes) !== attachment.sha256)
      throw new Refusal(
        'tampered',
        'A file arrived with other bytes than its letter says. Nothing was saved.',
      );
    fetched.push({ attachment, bytes });
  }
  const saved: SavedFile[] = [];
  for (const { attachment, bytes } of fetched) {
    const path = await writeNewFile(folder, toLocalName(prefix + attachment.name), bytes).catch((error) => {
      throw new UsageError(
        `Cannot write in ${folder}: ${codeOf(error)}. ${saved.length} of ${fetched.length} files were saved. Name another folder.`,
      );
    });
    saved.push({ ...attachment, path });
  }
  return saved;
}

/** The relay refuses unsafe names, but this machine does not rely on that. */
function toLocalName(name: string): string {
  const plain = name.replace(UNSAFE_IN_NAME, '_').replace(/^\.*$/, '_');
  const { stem, extension } = splitName(
    process.platform === 'win32' ? plain.replace(UNSAFE_ON_WINDOWS, '_') : plain,
  );
  const { read } = new TextEncoder().encodeInto(stem, new Uint8Array(MAX_STEM_BYTES));
  return stem.slice(0, read) + extension;
}

async function writeNewFile(folder: string, name: string, bytes: Uint8Array): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (let number = 1; ; number++) {
    const path = join(folder, numberedName(name, number));
    // `wx` fails on anything that has this name, even a symbolic link that leads nowhere.
    const file = await open(path, 'wx').catch((error) =>
      codeOf(error) === 'EEXIST' ? undefined : Promise.reject(error),
    );
    if (!file) continue;
    try {
      await file.writeFile(bytes).finally(() => file.close());
      return path;
    } catch (error) {
      await rm(path);
      throw error;
    }
  }
}

async function sizeOfFile(path: string): Promise<number> {
  const stats = await stat(path).catch(cannotAttach(path));
  if (!stats.isFile())
    throw new UsageError(`Cannot attach ${path}: it is not a file. Pack a folder into a zip first.`);
  return stats.size;
}

function cannotAttach(path: string): (error: unknown) => never {
  return (error) => {
    throw new UsageError(`Cannot attach ${path}: ${codeOf(error)}. Nothing was sent.`);
  };
}

/** An upload is scanned alone, so its refusal does not know the file's place among the others. */
function atIndex({ code, message, details }: Refusal, index: number): Refusal {
  if (!['leak_detected', 'unscannable', 'invalid_argument'].includes(code))
    return new Refusal(code, message, details);
  const findings = (details.findings as object[] | undefined)?.map((finding) => ({ ...finding, index }));
  return new Refusal(code, message, { ...details, ...(findings ? { findings } : { index }) });
}
