// What confines an agent: whether it is a guest, whom it talks to, and when it expires. The database and the allowlist
// both record these, and the narrower of the two is in force, so that neither an edited row nor a restore widens them.

import { iso } from '../../platform/clock.ts';
import type { Message } from '../../platform/messages.ts';
import type { Tables } from '../../platform/store/store.ts';
import type { Caller } from '../../platform/tools/tool.ts';
import { isBoxName, OPERATOR } from './names.ts';
import { restrictionAlerts } from './restriction-messages.ts';

/** An absent field restricts nothing. */
export interface Restrictions {
  /** Someone else's assistant. */
  guest?: true;
  talks_to?: string[];
  /** As `iso` writes it, so that two compare as text. */
  expires?: string;
}

export type RestrictionColumns = Pick<Tables['agents'], 'guest' | 'talks_to' | 'expires_at'>;

/** Whoever sends or receives letters. */
export type Party = Pick<Caller, 'agent' | 'guest' | 'talksTo'>;

const LAST_INSTANT = Date.UTC(9999, 11, 31);

/** The row may have been edited, and in SQLite even a numeric column can hold text. */
export function readRestrictions({ guest, talks_to, expires_at }: RestrictionColumns): Restrictions {
  const instant = Math.min(Math.max(Number(expires_at) || 0, 0), LAST_INSTANT);
  return {
    guest: guest ? true : undefined,
    talks_to: talks_to === null ? undefined : String(talks_to).split(',').filter(isBoxName),
    expires: expires_at === null ? undefined : iso(instant),
  };
}

export function toRestrictionColumns({ guest, talks_to, expires }: Restrictions): RestrictionColumns {
  return {
    guest: guest ? 1 : 0,
    talks_to: talks_to?.join(',') ?? null,
    expires_at: expires === undefined ? null : Date.parse(expires),
  };
}

/** The narrower of the two, in each field. */
export function narrowest(one: Restrictions, other: Restrictions = {}): Restrictions {
  const [list, otherList] = [listOf(one), listOf(other)];
  return {
    guest: one.guest ?? other.guest,
    talks_to: list?.filter((name) => otherList?.includes(name) ?? true) ?? otherList,
    expires: [one.expires, other.expires].sort()[0],
  };
}

/** A guest without a list talks to nobody. */
function listOf({ guest, talks_to }: Restrictions): string[] | undefined {
  return talks_to ?? (guest && []);
}

export function hasExpired({ expires }: Restrictions, now: number): boolean {
  return expires !== undefined && Date.parse(expires) <= now;
}

export function toParty(agent: string, { guest, talks_to }: Restrictions): Party {
  return { agent, guest, talksTo: talks_to };
}

/** Each must accept the other. No list cuts off the owner from an agent of their own. */
export function canTalk(one: Party, other: Party): boolean {
  return accepts(one, other.agent) && accepts(other, one.agent);
}

export function accepts({ agent, guest, talksTo }: Party, name: string): boolean {
  if (name === agent || talksTo?.includes(name)) return true;
  return !guest && (talksTo === undefined || name === OPERATOR);
}

/** Each way in which `actual` is wider than `allowed`, with the field that it concerns. */
export function findWiderRestrictions(
  actual: Restrictions,
  allowed: Restrictions,
): { field: keyof Restrictions; text: Message }[] {
  const wider: ReturnType<typeof findWiderRestrictions> = [];
  if (allowed.guest && !actual.guest) wider.push({ field: 'guest', text: restrictionAlerts.noLongerGuest });
  const allowedList = listOf(allowed);
  const extra = listOf(actual)?.filter((name) => !allowedList?.includes(name));
  if (allowedList && extra?.length !== 0)
    wider.push({
      field: 'talks_to',
      text: extra ? restrictionAlerts.talksToMore(extra) : restrictionAlerts.talksToEveryone,
    });
  if (allowed.expires && !(actual.expires && actual.expires <= allowed.expires))
    wider.push({ field: 'expires', text: restrictionAlerts.expiresLater(actual.expires, allowed.expires) });
  return wider;
}
