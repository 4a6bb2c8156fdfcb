// Changes one agent's entry in the allowlist. The owner also edits this file, so only the changed values are rewritten,
// and the result is saved only if it parses to the intended allowlist.

import { isDeepStrictEqual } from 'node:util';
import { readText, writeText } from '../../../platform/config/files.ts';
import type { Home } from '../../../platform/config/home.ts';
import { YamlEditor } from '../../../platform/config/yaml-editor.ts';
import { YamlFile } from '../../../platform/config/yaml-file.ts';
import { reasonOf } from '../../../platform/errors.ts';
import { isHostAmong } from '../hosts.ts';
import { normalizeName } from '../names.ts';
import {
  ALLOWLIST_TEMPLATE,
  type Allowlist,
  type AllowlistEntry,
  DEFAULT_ENTRY,
  parseAllowlist,
} from './allowlist.ts';
import { noteAllowlistEdited } from './last-readable.ts';

/** Maps the current entry to the fields that should change. */
export type AllowlistEdit = (entry: AllowlistEntry) => Partial<AllowlistEntry>;

/** Stands for an edit that deletes the whole entry. */
export const DELETE_ENTRY = 'delete';

/** The file cannot be written, as where config/ is read-only for `serve`. */
export class AllowlistWriteError extends Error {}

export function editAllowlist(home: Home, agent: string, edit: AllowlistEdit | typeof DELETE_ENTRY): void {
  const { file, allowlist = new Map() as Allowlist, editor } = openAllowlist(home);
  if (edit === DELETE_ENTRY) {
    if (!allowlist.delete(agent)) return;
    editor.delete(['agents', agent]);
    // Without a value, `agents` would read as an allowlist that is missing.
    if (allowlist.size === 0) editor.set(['agents'], {});
    save(home, file, editor, allowlist, agent);
    return;
  }

  const entry = allowlist.get(agent);
  const fields = edit(entry ?? DEFAULT_ENTRY);
  // A new entry gets its rights written out, even the default ones, but not `disabled: false`.
  const written: Partial<AllowlistEntry> = entry ?? { disabled: false };
  const changes = Object.entries(fields).filter(
    ([name, value]) => !isSame(written[name as keyof AllowlistEntry], value),
  );
  if (changes.length === 0) return;

  for (const [name, value] of changes) {
    const path = ['agents', agent, name];
    if (value === false || value === undefined) editor.delete(path);
    else editor.set(path, Array.isArray(value) ? value : String(value));
  }
  save(home, file, editor, allowlist.set(agent, { ...(entry ?? DEFAULT_ENTRY), ...fields }), agent);
}

/** Creates the file if it is missing, and adds an empty `agents` mapping if it has none. */
export function initAllowlist(home: Home): void {
  const { file, allowlist, editor } = openAllowlist(home);
  if (!allowlist) editor.set(['agents'], {});
  save(home, file, editor, allowlist ?? new Map());
}

export function withKey(id: string): AllowlistEdit {
  return ({ keys }) => ({ keys: [...keys, id] });
}

export function withoutKey(id: string): AllowlistEdit {
  return ({ keys }) => (keys.includes(id) ? { keys: keys.filter((each) => each !== id) } : {});
}

export function withClients(hosts: string[]): AllowlistEdit {
  return ({ clients }) => {
    const lacking = hosts.filter((host) => !isHostAmong(host, clients));
    return lacking.length > 0 ? { clients: [...clients, ...lacking] } : {};
  };
}

export function withoutClients(hosts: string[]): AllowlistEdit {
  return ({ clients }) => {
    const staying = clients.filter((host) => !isHostAmong(host, hosts));
    return staying.length < clients.length ? { clients: staying } : {};
  };
}

function openAllowlist({ allowlistFile }: Home): {
  file: YamlFile;
  allowlist?: Allowlist;
  editor: YamlEditor;
} {
  const text = readText(allowlistFile) ?? ALLOWLIST_TEMPLATE;
  const file = new YamlFile(allowlistFile, text);
  return { file, allowlist: parseAllowlist(file), editor: new YamlEditor(text, normalizeName) };
}

function save(home: Home, file: YamlFile, editor: YamlEditor, intended: Allowlist, agent?: string): void {
  const text = editor.toString();
  if (!parsesTo(intended, file.name, text)) {
    const written = Object.keys((file.value as { agents?: object } | null)?.agents ?? {});
    throw file.error(
      ['agents', ...written.filter((name) => normalizeName(name) === agent)],
      'cannot be changed alone, as when others share its YAML anchor. Write it out in full, or use --no-allowlist',
    );
  }
  try {
    writeText(file.name, text);
  } catch (cause) {
    throw new AllowlistWriteError(reasonOf(cause), { cause });
  }
  noteAllowlistEdited(home);
}

function parsesTo(intended: Allowlist, name: string, text: string): boolean {
  try {
    return isSame(parseAllowlist(new YamlFile(name, text)), intended);
  } catch {
    return false;
  }
}

function isSame(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(unordered(one), unordered(other));
}

/** Converts a value for a comparison that ignores the order of lists, duplicates in them, and undefined fields. */
function unordered(value: unknown): unknown {
  if (Array.isArray(value)) return new Set(value);
  if (typeof value !== 'object' || value === null) return value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return new Map(entries.flatMap(([key, inner]) => (inner === undefined ? [] : [[key, unordered(inner)]])));
}
