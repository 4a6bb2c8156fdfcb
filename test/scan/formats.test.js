import { readFileSync } from 'node:fs';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { expect, test } from 'vitest';
import { parsePattern } from '../../src/scan/owner/pattern-syntax.ts';
import { Scanner } from '../../src/scan/scanner.ts';
import { TOKEN_FORMATS } from '../../src/scan/secrets/tokens/formats.ts';
import { findWithSecretlint, SECRETLINT_PREFILTERS } from '../../src/scan/secrets/tokens/secretlint.ts';
import { draws } from './cases/fill.js';

const scanner = new Scanner();
const ASCII = Array.from({ length: 94 }, (_, index) => String.fromCharCode(33 + index));

/** Some text that a regex matches. */
function instanceOf(source, draw) {
  const write = (tree) => {
    if (tree.type === 'character') return draw.of(ASCII.filter((character) => character.match(tree.test)));
    if (tree.type === 'sequence') return tree.parts.map(write).join('');
    if (tree.type === 'choice') return draw.of(tree.parts.map(write));
    return Array.from({ length: Math.min(tree.min + 8, tree.max) }, () => write(tree.part)).join('');
  };
  return write(parsePattern(source.replace(/\(\?<?!.*?\)/g, '')));
}

test.each(TOKEN_FORMATS)(
  '%s (%s), from %s, is found whole with nothing to say what it is',
  async (provider, _, start, rest, lead) => {
    const draw = draws(start);
    const [opening, secret] = [start + (lead?.source ?? ''), rest.source].map((part) =>
      instanceOf(part, draw),
    );
    expect((await scanner.redact(`ลองอันนี้${opening}${secret}ครับ`)).text).toBe(
      `ลองอันนี้${lead ? opening : ''}[redacted: secret/${provider}]ครับ`,
    );
  },
);

test('the manual counts the rows as the table does', () => {
  const [docs, code, unconfirmed] = ['docs', 'code', 'unconfirmed'].map(
    (basis) => TOKEN_FORMATS.filter((row) => row[1] === basis).length,
  );
  const manual = readFileSync(new URL('../../docs/reference/scanner.md', import.meta.url), 'utf8');
  expect(/The table has.*?unconfirmed/s.exec(manual)[0].match(/\d+/g).map(Number)).toEqual([
    TOKEN_FORMATS.length,
    docs,
    code,
    unconfirmed,
  ]);
});

test('every rule of secretlint has a sign, but for two that must not run', () => {
  const names = rules.map(({ meta }) => meta.id.replace('@secretlint/secretlint-rule-', ''));
  expect(names.filter((name) => !(name in SECRETLINT_PREFILTERS)).sort()).toEqual(['filter-comments', 'gcp']);
});

test('secretlint adds what the table lacks', async () => {
  const token = ['xoxb', draws(1).mixed(12), draws(2).mixed(24)].join('-');
  expect(await scanner.scan(`ใช้${token}`)).toEqual([
    { kind: 'secret/slack', rule: 'secretlint', start: 3, end: 3 + token.length },
  ]);
});

test("secretlint's findings are fitted to the value, and its placeholders dropped", async () => {
  const secret = draws(1).mixed(40);
  const text = `AWS_SECRET_ACCESS_KEY=${secret}\n${['ghp', 'x'.repeat(36)].join('_')}`;
  expect((await findWithSecretlint(text, text)).map(({ start, end }) => text.slice(start, end))).toEqual([
    secret,
  ]);
});
