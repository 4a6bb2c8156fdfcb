// The rules that every relay has, under the names that `waxbell scan` shows, and the kinds that they report.

import { findHostNames } from './addresses/host-names.ts';
import { findIpAddresses } from './addresses/ip-addresses.ts';
import { type FindingKind, PASSWORD_KIND, type RuleMatch, TOKEN_KIND } from './finding.ts';
import { EXACT_VALUE } from './owner/exact-values.ts';
import { CARD, findCards } from './secrets/passwords/cards.ts';
import { findPasswordHashes, PASSWORD_HASH } from './secrets/passwords/hashes.ts';
import { findPins } from './secrets/passwords/pins.ts';
import { findInProse } from './secrets/passwords/prose.ts';
import { findUrlPasswords } from './secrets/passwords/urls.ts';
import { findAssignments } from './secrets/structured/assignments.ts';
import { findCodes } from './secrets/structured/codes.ts';
import { findColumns } from './secrets/structured/columns.ts';
import { findComparisons } from './secrets/structured/comparisons.ts';
import { findInKnownPositions } from './secrets/structured/known-positions.ts';
import { findKubernetesSecrets } from './secrets/structured/kubernetes.ts';
import { FORMAT_KINDS, findTokens } from './secrets/tokens/known-tokens.ts';
import { findPrivateKeys, PRIVATE_KEY } from './secrets/tokens/private-keys.ts';
import { SECRETLINT_KINDS } from './secrets/tokens/secretlint.ts';
import { findShortTokens, findUnknownTokens } from './secrets/tokens/unknown-tokens.ts';

export type ScanRule = [name: string, find: (text: string) => RuleMatch[]];

/** If two rules match the same text, the finding names the earlier rule. */
export const RULES: readonly ScanRule[] = [
  ['private-key', findPrivateKeys],
  ['format', findTokens],
  ['password-hash', findPasswordHashes],
  ['card', findCards],
  ['url', findUrlPasswords],
  ['setting', findAssignments],
  ['place', findInKnownPositions],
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

export const KINDS: ReadonlySet<string> = new Set<FindingKind>([
  ...FORMAT_KINDS,
  ...SECRETLINT_KINDS,
  PRIVATE_KEY,
  PASSWORD_KIND,
  PASSWORD_HASH,
  CARD,
  TOKEN_KIND,
  EXACT_VALUE,
  'address/ipv4',
  'address/ipv6',
  'address/internal-host',
  'address/internal-domain',
]);

/** No setting lets these through. */
export const NEVER_IGNORED: readonly string[] = ['secret/waxbell', EXACT_VALUE];
