// Works out all that `setup` will change before it changes anything, so that a file it cannot edit stops the whole.

import { lstatSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { makeFolder, readText, writeText } from '../../platform/config/files.ts';
import { ancestorsOf, isWithin } from '../../platform/sandbox/paths.ts';

/** A file of an app's, or waxbell's part of one. Each function maps its text to the new text. Undefined is no file. */
export interface AppFile {
  path: string;
  /** What waxbell has there, such as "the MCP server". */
  holds: string;
  install(text: string | undefined): string | undefined;
  remove(text: string): string | undefined;
}

export interface FileChange {
  action: 'create' | 'change' | 'delete';
  path: string;
  holds: string;
  before?: string;
  after?: string;
}

/** A file that is wholly waxbell's. Without `text`, installing removes it. */
export function ownFile(path: string, holds: string, text: string | undefined): AppFile {
  return { path, holds, install: () => text, remove: () => undefined };
}

/** What a shared file becomes when nothing is left in it. A link, as into a repository of dotfiles, is kept. */
export function whenEmptied(path: string, emptyText: string): string | undefined {
  return lstatSync(path).isSymbolicLink() ? emptyText : undefined;
}

export function planChanges(files: AppFile[], removing: boolean): FileChange[] {
  return files.flatMap(({ path, holds, install, remove }) => {
    const before = readText(path);
    const after = removing ? (before === undefined ? undefined : remove(before)) : install(before);
    if (after === before) return [];
    const action = before === undefined ? 'create' : after === undefined ? 'delete' : 'change';
    return { action, path, holds, before, after };
  });
}

/** Folders that a deletion leaves empty are removed, as far up as one of `roots`, which stays. */
export function applyChanges(changes: FileChange[], roots: string[]): void {
  const edited = changes.find(({ path, before }) => readText(path) !== before);
  if (edited)
    throw new Error(
      `${edited.path} has just been changed by another program. Nothing was changed. Run this again.`,
    );

  const isBelowRoot = (folder: string) => roots.some((root) => folder !== root && isWithin(folder, root));
  for (const { path, after } of changes) {
    if (after !== undefined) {
      makeFolder(dirname(path));
      writeText(path, after);
      continue;
    }
    rmSync(path);
    for (const folder of ancestorsOf(path).filter(isBelowRoot))
      if (lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
  }
}
