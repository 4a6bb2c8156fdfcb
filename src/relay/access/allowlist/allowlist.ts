// config/allowlist.yaml: the owner's written record of who may do what. The audit compares the store with it.

import { z } from 'zod';
import { iso } from '../../../platform/clock.ts';
import { readText } from '../../../platform/config/files.ts';
import type { Home } from '../../../platform/config/home.ts';
import { boolean, listOf, mapping, oneOf, text, wholeNumber } from '../../../platform/config/schema.ts';
import { YamlFile } from '../../../platform/config/yaml-file.ts';
import { agentMapSchema, isBoxName, isName, normalizeName } from '../names.ts';
import { type AgentRights, DEFAULT_RIGHTS, TOOLSETS } from '../rights.ts';

export interface AllowlistEntry extends AgentRights {
  keys: string[];
  clients: string[];
  disabled: boolean;
}

export type Allowlist = Map<string, AllowlistEntry>;

export const DEFAULT_ENTRY: AllowlistEntry = { keys: [], clients: [], disabled: false, ...DEFAULT_RIGHTS };

export const ALLOWLIST_TEMPLATE = `# Who may use this relay. The agent and key commands keep this file up to date, and the
# daily audit alerts you to anything in the database that is not written here.
agents: {}
`;

const keyId = text
  .trim()
  .refine((id) => !id.startsWith('wxb_'), "holds a key itself. Write the key's id, as in: waxbell key list")
  .regex(/^[\w-]{1,64}$/, "must hold keys' ids, as in: waxbell key list");

const boxName = text.transform(normalizeName).refine(isBoxName, 'must hold names, such as muse or room:team');

const instant = text
  .trim()
  .pipe(
    z.union([z.iso.datetime({ offset: true }), z.iso.date()], 'must be a time such as 2026-01-31T09:00:00Z'),
  )
  .transform((time) => iso(Date.parse(time)));

const entrySchema = mapping({
  keys: listOf(keyId).nullish(),
  sends_per_hour: wholeNumber(0).nullish(),
  toolsets: listOf(oneOf(TOOLSETS)).nullish(),
  clients: listOf(text.trim().toLowerCase()).nullish(),
  disabled: boolean.nullish(),
  guest: boolean.transform((isGuest) => isGuest || null).nullish(),
  talks_to: listOf(boxName).nullish(),
  expires: instant.nullish(),
})
  .nullable()
  .transform((written): AllowlistEntry => {
    const given = Object.entries(written ?? {}).filter(([, value]) => value !== null);
    return { ...DEFAULT_ENTRY, ...Object.fromEntries(given) };
  });

const allowlistSchema = z.nullable(mapping({ agents: agentMapSchema(entrySchema).nullish() }));

/** Whether the allowlist could hold this entry. Only values from an edited database row fail. */
export function isValidEntry(
  agent: string,
  { keys, toolsets, clients, sends_per_hour = 0 }: Partial<AllowlistEntry>,
): boolean {
  return (
    isName(agent) &&
    entrySchema.safeParse({ keys, toolsets, clients, sends_per_hour: String(sends_per_hour) }).success
  );
}

/** Undefined if the file has no `agents`. Throws, with file and line, if it is broken. */
export function parseAllowlist(file: YamlFile): Allowlist | undefined {
  const result = allowlistSchema.safeParse(file.value);
  if (!result.success) throw file.schemaError(result.error.issues);
  return result.data?.agents ?? undefined;
}

/** Undefined if the file is missing or empty. Throws if it is broken. */
export function readAllowlist({ allowlistFile }: Home): Allowlist | undefined {
  return parseAllowlist(new YamlFile(allowlistFile, readText(allowlistFile) ?? ''));
}
