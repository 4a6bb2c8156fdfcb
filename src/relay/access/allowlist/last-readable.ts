// The allowlist as it last could be read. A missing or broken file neither stops the mail nor lifts a restriction, even
// across a restart, since a copy is kept in data/. The audit reports such a file.

import { join } from 'node:path';
import type { Chore } from '../../../platform/chores/chore.ts';
import { SECOND } from '../../../platform/clock.ts';
import { fileFingerprint } from '../../../platform/config/file-fingerprint.ts';
import { makeFolder, readText, writeText } from '../../../platform/config/files.ts';
import type { Home } from '../../../platform/config/home.ts';
import { YamlFile } from '../../../platform/config/yaml-file.ts';
import type { Context } from '../../../platform/context.ts';
import { type Allowlist, parseAllowlist } from './allowlist.ts';

interface ReadableFile {
  text: string;
  allowlist: Allowlist;
}

const cache = new WeakMap<Home, { fingerprint?: string; readable?: ReadableFile }>();

/**
 * Every send asks twice or more, so the file is looked at only once in a turn of the event loop. A request is
 * authenticated after the turn in which it arrived has cleared this, so it sees any change that was made before it.
 */
const checkedThisTurn = new Set<Home>();

export function lastReadableAllowlist(home: Home): Allowlist | undefined {
  return lastReadableFile(home)?.allowlist;
}

/** Makes this process's own change hold at once. If the copy cannot be written, the chore reports that. */
export function noteAllowlistEdited(home: Home): void {
  checkedThisTurn.clear();
  unlessFailing(() => saveCopy(home));
}

/** For changes that the owner makes by hand. */
export function allowlistCopyChore({ home }: Context): Chore {
  return {
    name: 'copy the allowlist',
    pauseMs: 10 * SECOND,
    run: async () => saveCopy(home),
  };
}

function saveCopy(home: Home): void {
  const text = lastReadableFile(home)?.text;
  if (text === undefined || text === readText(copyFile(home))) return;
  makeFolder(home.data);
  writeText(copyFile(home), text);
}

function lastReadableFile(home: Home): ReadableFile | undefined {
  const cached = cache.get(home);
  if (checkedThisTurn.has(home)) return cached?.readable;
  checkedThisTurn.add(home);
  setImmediate(() => checkedThisTurn.clear());

  const fingerprint = unlessFailing(() => fileFingerprint(home.allowlistFile));
  if (cached && cached.fingerprint === fingerprint) return cached.readable;
  const readable = readIfValid(home.allowlistFile) ?? cached?.readable ?? readIfValid(copyFile(home));
  cache.set(home, { fingerprint, readable });
  return readable;
}

function readIfValid(path: string): ReadableFile | undefined {
  return unlessFailing(() => {
    const text = readText(path) ?? '';
    const allowlist = parseAllowlist(new YamlFile(path, text));
    return allowlist && { text, allowlist };
  });
}

function unlessFailing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function copyFile({ data }: Home): string {
  return join(data, 'allowlist-copy.yaml');
}
