// The `doorbells` setting: which bells there are, and whose.

import { z } from 'zod';
import { kindError, listOf, mapping, wholeNumber } from '../../platform/config/schema.ts';
import { type Settings, sectionSetting } from '../../platform/config/settings.ts';
import { fingerprintOf } from '../../platform/outbound/fingerprint.ts';
import { agentMapSchema, OPERATOR } from '../access/names.ts';
import { BELL_KINDS, type BellKindSettings } from './ringing/kinds.ts';

export const DEFAULT_RING_LIMITS = { merge_seconds: 60, rings_per_hour: 20, rings_per_day: 100 };

export const SUBSCRIPTION_GROUP_SUFFIX = '/events';

export const rateLimitFields = {
  merge_seconds: wholeNumber(0, 86_400)
    .default(DEFAULT_RING_LIMITS.merge_seconds)
    .describe('Mail that arrives this soon after a ring that is still unread shares one more ring.'),
  rings_per_hour: wholeNumber(1)
    .default(DEFAULT_RING_LIMITS.rings_per_hour)
    .describe('Accepted rings in a rolling hour.'),
  rings_per_day: wholeNumber(1)
    .default(DEFAULT_RING_LIMITS.rings_per_day)
    .describe('Accepted rings in a rolling day.'),
};

const kindSchemas = Object.entries(BELL_KINDS).map(([kind, { settings }]) =>
  mapping({ kind: z.literal(kind), ...settings, ...rateLimitFields }),
);

const bell = z.discriminatedUnion(
  'kind',
  kindSchemas as [(typeof kindSchemas)[number]],
  kindError(...Object.keys(BELL_KINDS)),
) as z.ZodType<BellKindSettings & z.output<z.ZodObject<typeof rateLimitFields>>>;

export const doorbells = sectionSetting('doorbells', agentMapSchema(listOf(bell)).prefault({}));

/** `id` is the agent's name and the bell's place in its list, such as grok/1. */
export type ConfiguredBell = z.output<typeof bell> & { id: string; agent: string };

/** `stateId` names the bell's row and its rings in the store, and stays the same wherever the bell is in its list. */
export type WithStateId<T> = T & { stateId: string };

/** A bell that an agent created by subscribing. It is not in the settings. */
export type SubscribedBell = WithStateId<BellWithRateLimits> & { kind: 'subscription'; subscription: string };

export type Bell = WithStateId<ConfiguredBell> | SubscribedBell;

/**
 * An agent can make new subscriptions at will, so limits apply to all of them as one group: one budget, one
 * set of alerts, and one pause that only the owner can lift. A configured bell is a group of its own.
 */
export function bellGroupOf({ stateId, agent, kind }: WithStateId<{ agent: string; kind: string }>): string {
  return kind === 'subscription' ? agent + SUBSCRIPTION_GROUP_SUFFIX : stateId;
}

export function configuredBells(settings: Settings): ConfiguredBell[] {
  return withBellIds(settings.get(doorbells));
}

/** Any bell of the operator's wakes a person, whatever its kind. */
export function ringsPerson({ agent, kind }: { agent: string; kind: string }): boolean {
  return agent === OPERATOR || BELL_KINDS[kind as BellKindSettings['kind']]?.wakes === 'person';
}

/** Fingerprints a bell as `TARGET.OTHER_SETTINGS`, from the settings as written, with no variable expanded. */
const fingerprinted = z.looseObject({ kind: z.string() }).transform(({ kind, url, command, ...others }) => ({
  kind,
  fingerprint: `${fingerprintOf(kind, url, command)}.${fingerprintOf(others)}`,
}));

const fingerprintedBellsSchema = agentMapSchema(listOf(fingerprinted)).prefault({});

export type FingerprintedBell = z.output<typeof fingerprinted> & { id: string; agent: string };

/** The bells' kinds and fingerprints. Works without the bells' secrets, which only the doorbell process needs. */
export function fingerprintedBells(settings: Settings): FingerprintedBell[] {
  return withBellIds(settings.getUnexpanded(doorbells, fingerprintedBellsSchema));
}

const rateLimitedBell = z.object({ kind: z.string(), ...rateLimitFields });
const rateLimitedBellsSchema = agentMapSchema(listOf(rateLimitedBell)).optional().catch(undefined);

export type BellWithRateLimits = z.output<typeof rateLimitedBell> & { id: string; agent: string };

/** The bells and their rate limits, read without expanding variables unless a limit is itself a variable. */
export function bellsWithRateLimits(settings: Settings): BellWithRateLimits[] {
  return withBellIds(settings.getUnexpanded(doorbells, rateLimitedBellsSchema) ?? settings.get(doorbells));
}

function withBellIds<T>(byName: Map<string, T[]>): (T & { id: string; agent: string })[] {
  return [...byName].flatMap(([agent, list]) =>
    list.map((each, index) => ({ ...each, agent, id: `${agent}/${index + 1}` })),
  );
}

export const settings = [doorbells];
