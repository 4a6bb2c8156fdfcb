// The rules that every relay has, under the names that `waxbell scan` shows, and the kinds that they report.

import { findHostNames } from './addresses/host-names.ts';
import { findIpAddresses } from './addresses/ip-addresses.ts';
import { type Hit, type Kind, PASSWORD, TOKEN } from './finding.ts';
import { EXACT_VALUE } from './owner/exact-values.ts';
import { CARD, findCards } from './secrets/cards.ts';
import { findCodes } from './secrets/codes.ts';
import { findColumns } from './secrets/columns.ts';
import { findComparisons } from './secrets/comparisons.ts';
import { findKubernetesSecrets } from './secrets/kubernetes.ts';
import { findPasswordHashes, PASSWORD_HASH } from './secrets/password-hashes.ts';
import { findPins } from './secrets/pins.ts';
import { findByPlace } from './secrets/places.ts';
import { findPrivateKeys, PRIVATE_KEY } from './secrets/private-keys.ts';
import { findInProse } from './secrets/prose.ts';
import { SECRETLINT_KINDS } from './secrets/secretlint.ts';
import { findSettings } from './secrets/settings.ts';
import { findShortTokens } from './secrets/short-tokens.ts';
import { FORMAT_KINDS, findTokens } from './secrets/tokens.ts';
import { findUnknownTokens } from './secrets/unknown-tokens.ts';
import { findUrlPasswords } from './secrets/urls.ts';

export type Rule = [name: string, find: (text: string) => Hit[]];

/** Where two find the same text, the earlier one is named. */
export const RULES: readonly Rule[] = [
  ['private-key', findPrivateKeys],
  ['format', findTokens],
  ['password-hash', findPasswordHashes],
  ['card', findCards],
  ['url', findUrlPasswords],
  ['setting', findSettings],
  ['place', findByPlace],
  ['column', findColumns],
  ['comparison', findComparisons],
  ['kubernetes', findKubernetesSecrets],
  ['pin', findPins],
  ['code', findCodes],
  ['prose', findInProse],
  ['unknown-token', findUnknownTokens],
  ['short-token', findShortTokens],
  ['ip-address', findIpAddresses],
  ['host-name', findHostNames],
];

export const KINDS: ReadonlySet<string> = new Set<Kind>([
  ...FORMAT_KINDS,
  ...SECRETLINT_KINDS,
  PRIVATE_KEY,
  PASSWORD,
  PASSWORD_HASH,
  CARD,
  TOKEN,
  EXACT_VALUE,
  'address/ipv4',
  'address/ipv6',
  'address/internal-host',
  'address/internal-domain',
]);

/** No setting lets these through. */
export const NEVER_IGNORED: readonly string[] = ['secret/waxbell', EXACT_VALUE];
