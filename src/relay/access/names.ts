// Names of agents and other boxes. They are accepted in any case, and stored in one normalized form.

import { z } from 'zod';

/** The owner's own box. */
export const OPERATOR = 'operator';
/** The sender of notices. */
export const RELAY = 'relay';

/** An agent's name cannot contain a colon, so it never clashes with a room's. */
export const ROOM_PREFIX = 'room:';

export const NAME_RULE = 'lowercase letters, digits and hyphens, at most 64, starting with a letter or digit';

export function isName(name: string): boolean {
  return /^[a-z0-9][a-z0-9-]{0,63}$/.test(name);
}

export function isRoom(name: string): boolean {
  return name.startsWith(ROOM_PREFIX);
}

/** An agent's name, or a room's. */
export function isBoxName(name: string): boolean {
  return isName(isRoom(name) ? name.slice(ROOM_PREFIX.length) : name);
}

/** " @Grok " is grok, and "#Team" is room:team. */
export function normalizeName(written: string): string {
  return written.trim().replace(/^@/, '').replace(/^#/, ROOM_PREFIX).toLowerCase();
}

/** A YAML mapping from agents' names, in any letter case, to their entries. */
export function agentMapSchema<Entry>(entry: z.ZodType<Entry>): z.ZodType<Map<string, Entry>> {
  const error = "must be a mapping with agents' names as its keys";
  return nameMapSchema('agent', z.record(z.string(), entry, { error }));
}

/** Normalizes the keys of a mapping, and rejects invalid or repeated names. */
export function nameMapSchema<Entry>(
  of: 'agent' | 'room' | 'team' | 'contact',
  mapping: z.ZodType<Record<string, Entry>>,
): z.ZodType<Map<string, Entry>> {
  return mapping.transform((written, { issues }) => {
    const entries = new Map<string, Entry>();
    for (const [key, value] of Object.entries(written)) {
      const name = normalizeName(key);
      const reject = (message: string) => issues.push({ code: 'custom', input: key, path: [key], message });
      if (!isName(name)) reject(`is not ${of === 'agent' ? 'an' : 'a'} ${of}'s name: ${NAME_RULE}`);
      if (entries.has(name)) reject(`names the same ${of} as an earlier entry`);
      entries.set(name, value);
    }
    return entries;
  });
}
