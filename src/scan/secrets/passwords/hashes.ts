// The stored hash of a password, from which the password can be guessed offline.

import type { RuleMatch } from '../../finding.ts';
import { anyOf, eachMatch, joinRegExp } from '../../text.ts';
import { isMasked } from '../values/placeholders.ts';

export const PASSWORD_HASH = 'secret/password-hash';

const HASH = joinRegExp(
  'g',
  anyOf(
    // bcrypt, with each $ doubled as Compose asks; and phpass
    /\$\$?2[abxy]?\$\$?\d\d\$\$?[A-Za-z\d./]{50,}|\$[PHS]\$[A-Za-z\d./]{31,}/,
    // The schemes of crypt(3), Django and PostgreSQL: parameters and a salt, then the digest
    anyOf(/\$(?:[1567]|g?y|apr1|argon2(?:id|[id])|scrypt|pbkdf2[\w-]{0,8})|pbkdf2_sha\d{1,3}|SCRAM-SHA-256/) +
      /(?:\$\$?[\w+/.,:=-]{1,64}){1,3}\$\$?[\w+/.]{22,}={0,2}(?::[\w+/]{43}=)?/.source,
    // A dump of Windows accounts, after the empty LM hash
    /aad3b435b51404eeaad3b435b51404ee:[\da-f]{32}/,
    // LDAP
    /\{S?(?:SHA(?:256|512)?|MD5)\}[A-Za-z\d+/]{22,}={0,2}/,
  ),
);

export function findPasswordHashes(text: string): RuleMatch[] {
  const hits: RuleMatch[] = [];
  eachMatch(HASH, text, ({ 0: hash, index }) => {
    if (!isMasked(hash)) hits.push({ kind: PASSWORD_HASH, start: index, end: index + hash.length });
  });
  return hits;
}
