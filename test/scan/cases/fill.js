// Cases are written one to a line, with ⏎ for a line break and ´ for a backtick. «name» is a secret of that
// sort, drawn at run time; ‹name› is the same where it is harmless; and ⟦this⟧ is a leak as it stands.

import { createHash } from 'node:crypto';

const DIGITS = '0123456789';
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const UPPER = LOWER.toUpperCase();
const ALNUM = UPPER + LOWER + DIGITS;
const ALPHABETS = { digits: DIGITS, hex: `${DIGITS}abcdef`, alnum: ALNUM, b64: `${ALNUM}+/` };
const WORDS = ['Papaya', 'Otter', 'Lantern', 'Bangkok', 'Marble', 'Summer', 'Durian', 'Rocket'];

/** The same values for the same seed. */
export function draws(seed) {
  let count = 0;
  const bytes = (length) =>
    createHash('shake256', { outputLength: length }).update(`${seed}/${count++}`).digest();
  const of = (items, length = 1) => Array.from(bytes(length), (byte) => items[byte % items.length]).join('');
  const mixed = (length) => of(UPPER) + of(LOWER) + of(DIGITS) + of(UPPER + LOWER + DIGITS, length - 3);
  const hex = (length) => bytes(length).toString('hex').slice(0, length);
  const passwords = [
    () => mixed(12),
    () => `${mixed(5)}${of('!#%^*+@$&?')}${mixed(4)}${of('!#@_-')}${mixed(3)}`,
    () => of(WORDS) + of('!@#$_-.') + of(DIGITS, 4),
    () => `${of(WORDS)}${of(DIGITS, 4)}!`,
    () => of(WORDS) + of(WORDS) + of(DIGITS, 2),
  ];
  return {
    of,
    mixed,
    run: (alphabet, length) => of(ALPHABETS[alphabet], length),
    password: () => passwords[bytes(1)[0] % passwords.length](),
    plain: () => mixed(14),
    weak: () => of(WORDS).toLowerCase() + of('2468') + of(DIGITS, 2),
    phrase: () => [1, 2, 3, 4].map(() => of(WORDS).toLowerCase()).join('-'),
    token: () => mixed(40),
    prefixed: () => `${of(['zq', 'acme', 'kv1'])}_${mixed(36)}`,
    hex: () => hex(32),
    sha: () => hex(40),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    base64: () => bytes(32).toString('base64'),
    long: () => bytes(128).toString('base64'),
    github: () => ['ghp', mixed(36)].join('_'),
  };
}

export function lines(table) {
  return table.raw[0].trim().split('\n').filter(Boolean);
}

/** A case's text, and the leaks in it. */
export function fill(line, seed) {
  const draw = draws(`${line}/${seed}`);
  const leaks = [];
  const text = line
    .replaceAll('⏎', '\n')
    .replaceAll('´', '`')
    .replaceAll('＄', '$')
    .replace(/«([\w:]+)»|‹([\w:]+)›|⟦([^⟧]+)⟧/g, (_, secret, harmless, written) => {
      const [sort, length] = (secret ?? harmless ?? '').split(':');
      const value = written ?? (length ? draw.run(sort, Number(length)) : draw[sort]());
      if (!harmless) leaks.push(value);
      return value;
    });
  return { text, leaks };
}
