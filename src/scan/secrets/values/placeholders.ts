// Recognises values that appear in place of a secret: placeholders, references, masks and public values.

import { fromBase64 } from '../../decoding/base64.ts';
import { undecoded } from '../../decoding/decoded-text.ts';
import { fullyUnescape } from '../../decoding/decodings.ts';
import { MARKER_PLACEHOLDER } from '../../markers.ts';
import { anyOf, joinRegExp, wordSet } from '../../text.ts';
import { isMostlyWords, isRandom, splitIdentifier } from './shapes.ts';

const MASKED = joinRegExp(
  '',
  anyOf(
    /\*{3}|[•●…×]|\.{3}|x{5}|X{5}|#{4}|_{4}|0{12}/,
    /(?:^|[^A-Za-z\d])(?:x{3,4}|X{3,4})(?:$|[^A-Za-z\d])/,
    MARKER_PLACEHOLDER,
  ),
);

const EXPLICIT_PLACEHOLDER =
  /example|placeholder|redacted|change.?(?:me|it|this)|replace.?(?:me|with|this)|dummy|not.?a.?real/i;

const REFERENCE = joinRegExp(
  '',
  anyOf(
    // <name>, {name}, [name], (name), %NAME%, __NAME__, and what is left of them when cut at a space
    /^(?:<[^<>]*>|\{.*\}|\[[^\]]*\]|\([^)]*\)|[<{[(]+[A-Za-z_.-]*|%\w+%|__\w+__|@\w+@)$/,
    /<[A-Za-z][A-Za-z _-]*>|\{[A-Za-z_.]+\}|\$\{[\w{ ]|\$\([a-z]|^[$#]?\{[{%]|^\$[{(]|^<[%?]|^#\{|^%(?:\(\w+\))?[sv]$/,
    // $NAME, $name, $env:NAME and $1; $uper5ecret is a password
    /^\\?\$(?:[A-Z_][A-Z\d_]*|[a-z_]+(?:[A-Z][a-z]+)*\d?|[Ee]nv:\w+|\d)(?:$|[./:[-])/,
    // YAML's tags and aliases, and SQL's parameters
    /^(?:![A-Za-z]+|[*&:@][a-z_]+)$/,
    // Where a secret is kept
    /^(?:op|vault|env|file|secret|secrets|ssm|sm|keyring|keychain|ref\+\w+|arn|projects|secretref|kms)[:/]/,
    /^(?:ENC[[(]|\$ANSIBLE_VAULT|@Microsoft\.KeyVault)/,
  ),
);

const PUBLIC = joinRegExp(
  '',
  anyOf(
    /^(?:pk|pkey|pub|public|phc|sb_publishable)[_.-]|^(?:age1|npub1|ssh-|ecdsa-)/,
    /^AAAA(?:B3Nza|C3Nza|E2Vj)|^(?:MIIBIjAN|MFkwEwYH|MCowBQYD|LS0tLS1CRUdJTiBDRVJU)/,
    // Hashes with a scheme prefix (hashes.ts reports those of passwords), and blockchain addresses
    /^\$(?:2[abxy]?|[156y]|apr1|argon2\w*|scrypt|pbkdf2[\w-]*)\$|^(?:pbkdf2_\w+|SCRAM-SHA-256)\$|^\{S?SHA\w*\}/,
    /^(?:sha|SHA)(?:1|256|384|512)[:-]|^(?:md5|MD5):|^0x[\dA-Fa-f]{40}$/,
    // The ciphertext of a SealedSecret opens with the length of its RSA block.
    /^A[gQ][A-Za-z\d+/]{158}/,
  ),
);

/** Words that mark a value as a placeholder, as in your-key-here. */
const PLACEHOLDER_WORDS =
  wordSet(`your yours here insert enter paste todo tbd fixme sample fake mock goes hidden masked omitted
  removed unset none null nil undefined true false required optional empty blank xxx foo bar baz something`);
const PLACEHOLDER_PREFILTER = joinRegExp('i', anyOf(...PLACEHOLDER_WORDS));

/** A value made only of these words is a generic name for a secret, or a well-known default. */
const GENERIC =
  wordSet(`password passwd pass pwd pw passphrase secret token key api apikey access auth bearer client
  credential credentials value string str text my the a an some any new old own real actual strong secure super very long
  random top test testing demo dev development local default user username name admin root guest db database postgres
  postgresql mysql mongo redis minioadmin app id yes no on off x oauth basic abc invalid wrong valid same other current
  personal private refresh session account mypassword mypass mysecret mysecretpassword supersecret yourpassword
  testpassword testpass secretpassword newpassword rootpassword dbpassword dbpass mytoken somepassword somepass yourpass
  userpassword adminpassword`);

/** Stricter than `isPlaceholder`, for values in a provider's format: only a mask or a word such as "example" counts. */
export function isMasked(value: string): boolean {
  return MASKED.test(value) || EXPLICIT_PLACEHOLDER.test(value) || /^(.)\1*$/.test(value);
}

export function isPlaceholder(written: string): boolean {
  const value = written.slice(0, 200);
  if (GENERIC.has(value) || isSubstitute(value)) return true;
  return /[%\\&]/.test(value) && isSubstitute(fullyUnescape(undecoded(value)).text);
}

function isSubstitute(value: string): boolean {
  if (isMasked(value) || PUBLIC.test(value) || isPublicJwt(value)) return true;
  // A few percent of random passwords start with a bracket or a dollar sign, as references do.
  if (
    /[^A-Za-z\d]/.test(value) &&
    REFERENCE.test(value) &&
    !(/^[<{[(][^\s{]+$/.test(value) && /\d/.test(value) && isRandom(value))
  )
    return true;
  if (!/[A-Za-z\d]/.test(value)) return !/\p{L}/u.test(value) || /รหัส|ของคุณ|ใส่|โทเค|คีย์/.test(value);
  return (
    hasPlaceholderWord(value) ||
    (/^[A-Za-z _.:-]+$/.test(value) && splitIdentifier(value).every((word) => GENERIC.has(word)))
  );
}

function hasPlaceholderWord(value: string): boolean {
  return (
    PLACEHOLDER_PREFILTER.test(value) &&
    splitIdentifier(value).some((word) => PLACEHOLDER_WORDS.has(word)) &&
    isMostlyWords(value) &&
    !/\d.*[!@#$%]|[!@#$%].*\d/.test(value)
  );
}

/** Whether it holds a sequence typical of a made-up token, such as abcdefg or 1234567. */
export function isSequential(value: string): boolean {
  return /abcdefg|1234567|abc123|123abc|a1b2c3d4|deadbeef/i.test(value);
}

/** waxbell's seals, Supabase's key for browsers, and the sample that JWT tutorials share. */
export function isPublicJwt(value: string): boolean {
  if (!value.startsWith('eyJ')) return false;
  const [header = '', claims = ''] = value.slice(0, 1000).split('.', 2).map(fromBase64);
  return (
    /"typ":"(?:letter|head|pruned)\+jwt"/.test(header) || /"role":"anon"|"sub":"1234567890"/.test(claims)
  );
}
