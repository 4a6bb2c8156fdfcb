// Changes one agent's entry in the allowlist. The file is the owner's: only the values that change are
// touched, and nothing is saved unless the result reads as intended.

import { isDeepStrictEqual } from 'node:util';
import { readText, writeText } from '../../platform/config/files.ts';
import type { Home } from '../../platform/config/home.ts';
import { YamlFile } from '../../platform/config/yaml-file.ts';
import { type Allowlist, BLANK_ENTRY, type Entry, NEW_ALLOWLIST, parseAllowlist } from './allowlist.ts';
import { isAmong } from './hosts.ts';
import { nameOf } from './names.ts';
import { YamlEditor } from './yaml-editor.ts';

/** From an entry as it stands to the fields that it should have. */
export type Amendment = (entry: Entry) => Partial<Entry>;

export function amendAllowlist(home: Home, agent: string, amend: Amendment): void {
  const { file, allowlist = new Map() as Allowlist, editor } = open(home);
  const entry = allowlist.get(agent);
  const fields = amend(entry ?? BLANK_ENTRY);
  // A new entry spells out its rights, even the usual ones. That an agent is enabled goes without saying.
  const written: Partial<Entry> = entry ?? { disabled: false };
  const changes = Object.entries(fields).filter(
    ([name, value]) => !isSame(written[name as keyof Entry], value),
  );
  if (changes.length === 0) return;

  for (const [name, value] of changes) {
    const path = ['agents', agent, name];
    if (value === false) editor.delete(path);
    else editor.set(path, Array.isArray(value) ? value : String(value));
  }
  save(file, editor, allowlist.set(agent, { ...(entry ?? BLANK_ENTRY), ...fields }), agent);
}

/** Gives a file that is missing, or has no `agents`, an empty list of them. */
export function startAllowlist(home: Home): void {
  const { file, allowlist, editor } = open(home);
  if (!allowlist) editor.set(['agents'], {});
  save(file, editor, allowlist ?? new Map());
}

export function withKey(id: string): Amendment {
  return ({ keys }) => ({ keys: [...keys, id] });
}

export function withoutKey(id: string): Amendment {
  return ({ keys }) => (keys.includes(id) ? { keys: keys.filter((each) => each !== id) } : {});
}

export function withClients(hosts: string[]): Amendment {
  return ({ clients }) => {
    const lacking = hosts.filter((host) => !isAmong(host, clients));
    return lacking.length > 0 ? { clients: [...clients, ...lacking] } : {};
  };
}

export function withoutClients(hosts: string[]): Amendment {
  return ({ clients }) => {
    const staying = clients.filter((host) => !isAmong(host, hosts));
    return staying.length < clients.length ? { clients: staying } : {};
  };
}

function open({ allowlistFile }: Home): { file: YamlFile; allowlist?: Allowlist; editor: YamlEditor } {
  const text = readText(allowlistFile) ?? NEW_ALLOWLIST;
  const file = new YamlFile(allowlistFile, text);
  return { file, allowlist: parseAllowlist(file), editor: new YamlEditor(text, nameOf) };
}

function save(file: YamlFile, editor: YamlEditor, intended: Allowlist, agent?: string): void {
  const text = editor.toString();
  if (!readsAs(intended, file.name, text)) {
    const written = Object.keys((file.value as { agents?: object } | null)?.agents ?? {});
    throw file.error(
      ['agents', ...written.filter((name) => nameOf(name) === agent)],
      'cannot be changed alone, as when others share its YAML anchor. Write it out in full, or use --no-allowlist',
    );
  }
  writeText(file.name, text);
}

function readsAs(intended: Allowlist, name: string, text: string): boolean {
  try {
    return isSame(parseAllowlist(new YamlFile(name, text)), intended);
  } catch {
    return false;
  }
}

function isSame(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(unordered(one), unordered(other));
}

/** A list's order, and a repeat in it, mean nothing. */
function unordered(value: unknown): unknown {
  if (Array.isArray(value)) return new Set(value);
  if (typeof value !== 'object' || value === null) return value;
  const entries = value instanceof Map ? [...value] : Object.entries(value);
  return new Map(entries.map(([key, inner]) => [key, unordered(inner)]));
}
