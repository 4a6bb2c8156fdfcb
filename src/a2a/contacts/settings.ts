import { isIP } from 'node:net';
import { z } from 'zod';
import { httpUrl, listOf, mapping, text, wholeNumber } from '../../platform/config/schema.ts';
import { type Settings, sectionSetting } from '../../platform/config/settings.ts';
import { isPublicAddress } from '../../platform/outbound/address-rule.ts';
import { bearerToken } from '../../platform/outbound/service-posts.ts';
import {
  isName,
  NAME_RULE,
  nameMapSchema,
  normalizeName,
  OPERATOR,
  RELAY,
} from '../../relay/access/names.ts';
import { MAX_PROFILE_TEXT } from '../../relay/access/profile.ts';
import { gateSettings } from '../../relay/access/settings.ts';

export interface Contact {
  name: string;
  card: string;
  token?: string;
  talksTo: string[];
  description?: string;
  sendsPerHour: number;
}

/** Letters and a token go to it, so it must not be readable on its way through the internet. */
export function isConfidentialUrl(url: string): boolean {
  const { protocol, hostname = '' } = URL.parse(url) ?? {};
  const host = hostname.replace(/^\[|\]$/g, '');
  const isPrivate = host === 'localhost' || (isIP(host) !== 0 && !isPublicAddress(host));
  return protocol === 'https:' || (protocol === 'http:' && isPrivate);
}

const entry = mapping({
  card: httpUrl
    .refine(isConfidentialUrl, 'must begin with https://, unless its host is localhost or a private address')
    .describe('The URL of its agent card.'),
  token: bearerToken.optional().describe("Sent as a Bearer token, to the card's own origin only."),
  talks_to: listOf(text.transform(normalizeName).refine(isName, `is not an agent's name: ${NAME_RULE}`))
    .refine((names) => names.length > 0, 'must name the agents that may write to it')
    .describe('The only agents that can write to it, and whose names it may learn. You are `operator`.'),
  description: text
    .trim()
    .max(MAX_PROFILE_TEXT, `is longer than ${MAX_PROFILE_TEXT} characters`)
    .optional()
    .describe('What `get_status` tells agents about it.'),
  sends_per_hour: wholeNumber(0)
    .optional()
    .describe("Its quota for answers after a letter's first. Left out: `gate.sends_per_hour`."),
});

const entries = nameMapSchema(
  'contact',
  z.record(z.string(), entry, { error: "must be a mapping with contacts' names as its keys" }),
).refine((all) => !all.has(OPERATOR) && !all.has(RELAY), `cannot be named ${OPERATOR} or ${RELAY}`);

export const contactSettings = sectionSetting('contacts', z.optional(entries));

export function contactsIn(settings: Settings): Contact[] {
  return Array.from(settings.get(contactSettings) ?? [], ([name, { talks_to, sends_per_hour, ...rest }]) => ({
    name,
    ...rest,
    talksTo: talks_to,
    sendsPerHour: sends_per_hour ?? settings.get(gateSettings).sends_per_hour,
  }));
}

export const settings = [contactSettings];
