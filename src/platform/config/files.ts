// The home's small files: read as UTF-8, and replaced whole or not at all.

import * as fs from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, reasonOf, UsageError } from '../errors.ts';
import { randomText } from '../ids.ts';

/** The file's text, with its BOM if it has one, or nothing if there is no such file. */
export function readText(path: string): string | undefined {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(path));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    if (error instanceof TypeError) throw new UsageError(`${path} is not UTF-8 text. Save it as UTF-8.`);
    throw new UsageError(`Cannot read ${path}: ${reasonOf(error)}`);
  }
}

/** Flushed to disk on return. A new file gets mode 0600. An existing one keeps its owner, its mode and symlinks to it. */
export function writeText(path: string, text: string): void {
  const old = fs.statSync(path, { throwIfNoEntry: false });
  const target = old ? fs.realpathSync(path) : path;
  const temporary = `${target}.${randomText(8)}.tmp`;
  try {
    fs.writeFileSync(temporary, text, { mode: 0o600, flush: true });
    if (old) fs.chmodSync(temporary, old.mode);
    chownIfRoot(temporary, old);
    fs.renameSync(temporary, target);
  } catch (error) {
    fs.rmSync(temporary, { force: true });
    throw cannotWrite(path, error);
  }
  const folder = fs.openSync(dirname(target), 'r');
  fs.fsyncSync(folder);
  fs.closeSync(folder);
}

/**
 * For adding or removing lines of a file that a sandbox hides: replacing it would uncover it, as would a copy beside it.
 * The new text is padded with empty lines until the file is cut, so that the file is valid in between.
 */
export function writeLinesInPlace(path: string, text: string): void {
  makeFile(path);
  const file = fs.openSync(path, 'r+');
  const [bytes, { size }] = [Buffer.from(text), fs.fstatSync(file)];
  try {
    fs.writeFileSync(file, Buffer.concat([bytes, Buffer.alloc(Math.max(size - bytes.length, 0), '\n')]));
    fs.fsyncSync(file);
    fs.ftruncateSync(file, bytes.length);
  } catch (error) {
    fs.ftruncateSync(file, size);
    throw cannotWrite(path, error);
  } finally {
    fs.closeSync(file);
  }
}

function cannotWrite(path: string, error: unknown): Error {
  return new Error(
    `Cannot write ${path}: ${codeOf(error) ?? reasonOf(error)}. Check the folder's permissions and free space.`,
  );
}

/** Whether `writeText` may replace or create it. A file with no write permission is read-only even for root. */
export function isWritable(path: string): boolean {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  try {
    fs.accessSync(dirname(stats ? fs.realpathSync(path) : path), fs.constants.W_OK);
    if (stats) fs.accessSync(path, fs.constants.W_OK);
  } catch {
    return false;
  }
  return !stats || (stats.mode & 0o222) !== 0;
}

export function writeIfMissing(path: string, text: () => string): void {
  if (!fs.existsSync(path)) writeText(path, text());
}

/** Creates an empty file with mode 0600. An existing file is not opened. */
export function makeFile(path: string): void {
  if (fs.existsSync(path)) return;
  fs.closeSync(fs.openSync(path, 'a', 0o600));
  chownIfRoot(path);
}

/** Also creates missing parent folders. An existing folder is left as it is. */
export function makeFolder(path: string, mode = 0o700): void {
  if (fs.mkdirSync(path, { recursive: true, mode })) chownIfRoot(path);
}

/** Gives a file that root creates to `owner`. Otherwise the user who runs the relay could not open it. */
function chownIfRoot(path: string, owner = fs.statSync(dirname(path))): void {
  if (process.getuid?.() === 0) fs.lchownSync(path, owner.uid, owner.gid);
}
