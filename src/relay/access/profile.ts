// Checks what the owner asks an agent to be, and works out the columns and rights that follow from it.

import { DAY, iso } from '../../platform/clock.ts';
import type { Relay } from '../../platform/context.ts';
import { Refusal, UsageError } from '../../platform/errors.ts';
import type { Db } from '../../platform/store/store.ts';
import { findAgentRow } from './changes.ts';
import { errors } from './messages.ts';
import { isBoxName, normalizeName, OPERATOR } from './names.ts';
import { restrictionErrors } from './restriction-messages.ts';
import { type Restrictions, toRestrictionColumns } from './restrictions.ts';
import { type AgentRights, GUEST_TOOLSET } from './rights.ts';

/** An absent field stays as it is. An empty text, or null, clears one. */
export interface AgentProfile {
  description?: string;
  vendor?: string;
  sends_per_hour?: number;
  toolsets?: string[];
  guest?: boolean;
  talks_to?: string[] | null;
  /** In ISO 8601. */
  expires?: string | null;
}

export const MAX_PROFILE_TEXT = 500;
export const DEFAULT_GUEST_DAYS = 7;

/** Description and vendor are scanned for leaks, since other agents see them. Returns their columns. */
export async function screenProfileText({ scanner }: Relay, { description, vendor }: AgentProfile) {
  for (const [field, text = ''] of Object.entries({ description, vendor })) {
    if ([...text].length > MAX_PROFILE_TEXT) throw new UsageError(errors.profileTooLong(MAX_PROFILE_TEXT));
    const [finding] = await scanner.scan(text);
    if (finding)
      throw new Refusal(
        'leak_detected',
        `--${field} holds something of the kind ${finding.kind}. Leave it out.`,
      ).withOwnerMessage(errors.profileLeaks(finding.kind));
  }
  const stored = (text: string | undefined) => (text === '' ? null : text);
  return { description: stored(description), vendor: stored(vendor) };
}

/**
 * The rights that a profile sets. A restriction that it lifts is present, as undefined. An agent that becomes a guest
 * keeps only the mail tools, and gets an expiry unless it has one or the profile says never.
 */
export function requestedRights(
  agent: string,
  { sends_per_hour, toolsets, guest, talks_to, expires }: AgentProfile,
  before: Restrictions,
  now: number,
): Partial<AgentRights> {
  const rights: Partial<AgentRights> = {};
  if (guest && !before.guest) {
    rights.toolsets = [GUEST_TOOLSET];
    rights.expires = before.expires ?? iso(now + DEFAULT_GUEST_DAYS * DAY);
  }
  if (sends_per_hour !== undefined) rights.sends_per_hour = sends_per_hour;
  if (toolsets) rights.toolsets = toolsets;
  if (guest !== undefined) rights.guest = guest || undefined;
  if (talks_to !== undefined)
    rights.talks_to = talks_to
      ? [...new Set(talks_to.map(normalizeName))].filter((name) => name !== agent)
      : undefined;
  if (expires !== undefined) rights.expires = expires === null ? undefined : iso(Date.parse(expires));

  const after = { ...before, ...rights };
  if (after.guest && !after.talks_to) throw new UsageError(restrictionErrors.guestNeedsList);
  if (after.guest && toolsets?.some((toolset) => toolset !== GUEST_TOOLSET))
    throw new UsageError(restrictionErrors.guestHasOnlyMail);
  return rights;
}

/** The columns of the rights that are present. */
export function toRightsColumns(rights: Partial<AgentRights>) {
  const { guest, talks_to, expires_at } = toRestrictionColumns(rights);
  return {
    sends_per_hour: rights.sends_per_hour,
    toolsets: rights.toolsets?.join(','),
    ...('guest' in rights && { guest }),
    ...('talks_to' in rights && { talks_to }),
    ...('expires' in rights && { expires_at }),
  };
}

/** A mistyped name would reach nobody now, and later whoever is given that name. `known` need no agent's row. */
export async function requireKnownNames(db: Db, names: string[], known: string[]): Promise<void> {
  for (const name of names) {
    if (name === OPERATOR || known.includes(name) || (await findAgentRow(db, name))) continue;
    throw new Refusal('not_found', restrictionErrors.unknownInList(isBoxName(name) ? name : undefined));
  }
}
