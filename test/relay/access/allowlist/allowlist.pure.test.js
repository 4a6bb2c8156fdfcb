import { join } from 'node:path';
import { expect, test } from 'vitest';
import { YamlFile } from '../../../../src/platform/config/yaml-file.ts';
import { parseAllowlist, readAllowlist } from '../../../../src/relay/access/allowlist/allowlist.ts';
import { ROOT } from '../../../support/home.js';
import { randomWord } from '../../../support/secrets.js';

const read = (text) => parseAllowlist(new YamlFile('allowlist.yaml', text));
const DEFAULTS = { keys: [], clients: [], disabled: false, sends_per_hour: 20, toolsets: ['mail'] };

test('the example allowlist reads as its comments say', () => {
  const example = readAllowlist({ allowlistFile: join(ROOT, 'config', 'allowlist.example.yaml') });
  expect(Object.fromEntries(example)).toEqual({
    grok: { ...DEFAULTS, keys: ['key_000000000001'] },
    muse: { ...DEFAULTS, keys: ['key_000000000002'], disabled: true },
  });
});

test('a BOM, CRLF, comments, blank lines and letter case change nothing', () => {
  const text =
    '\uFEFF# Mine\r\n\r\nagents:\r\n\r\n  GROK: # xAI\r\n    keys: a\r\n    toolsets: [Mail]\r\n  Muse:';
  expect(Object.fromEntries(read(text))).toEqual({ grok: { ...DEFAULTS, keys: ['a'] }, muse: DEFAULTS });
});

test.each([
  ['agents:\n  grok:\n    key: [a]\n', /:3: .*Did you mean keys\?/],
  ['agents:\n  grok:\n    sends_per_hour: lots\n', /:3: .*whole number/],
  ['agents:\n  grok:\n    toolsets:\n      - mail\n      - mial\n', /:5: .*one of: mail/],
  ['agents:\n  grok:\n  Grok:\n', /:3: .*same agent/],
  ['agents:\n  my grok:\n', /:2: .*not an agent's name/],
  ['# Mine\nagents: [grok]\n', /:2: .*mapping/],
  ['agents:\n\tgrok:\n', /:2: .*not valid YAML/],
])('the mistake in %j is named with its line', (text, complaint) => {
  expect(() => read(text)).toThrow(complaint);
});

test('a key written in place of its id is refused without being repeated', () => {
  expect(() => read(`agents:\n  grok:\n    keys: [wxb_key_${randomWord(40)}]\n`)).toThrow(
    /^allowlist\.yaml:3: agents\.grok\.keys holds a key itself\. Write the key's id, as in: waxbell key list$/,
  );
});
