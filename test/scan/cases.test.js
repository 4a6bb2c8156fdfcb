import { describe, expect, test } from 'vitest';
import { Scanner } from '../../src/scan/scanner.ts';
import * as addresses from './cases/addresses.js';
import * as credentials from './cases/credentials.js';
import * as extents from './cases/extents.js';
import { fill } from './cases/fill.js';
import * as lookalikes from './cases/lookalikes.js';
import * as ordinary from './cases/ordinary.js';
import * as secrets from './cases/secrets.js';
import * as sentences from './cases/sentences.js';
import * as talk from './cases/talk.js';
import { HARMLESS, LEAKS } from './cases/wordings.js';
import { INTERNAL_DOMAINS } from './samples.js';

const scanner = new Scanner({ internalDomains: INTERNAL_DOMAINS });

/** Each case with other values, alone and amid a letter. */
function* lettersOf(line) {
  for (let seed = 0; seed < 6; seed++) {
    const { text, leaks } = fill(line, seed);
    yield { text: seed % 2 ? `Hello,\n\n${text}\n\nขอบคุณครับ` : text, leaks };
  }
}

describe.each(Object.entries({ ...secrets, ...sentences, ...credentials, ...addresses, LEAKS }))(
  '%s',
  (_, table) => {
    test.each(table)('%s', async (line) => {
      for (const { text, leaks } of lettersOf(line)) {
        const findings = (await scanner.scan(text)).map(({ start, end }) => text.slice(start, end));
        expect(leaks).not.toEqual([]);
        expect(findings).toEqual(expect.arrayContaining(leaks.map((leak) => expect.stringContaining(leak))));
      }
    });
  },
);

describe.each(Object.entries({ ...ordinary, ...talk, ...lookalikes, HARMLESS }))('%s pass', (_, table) => {
  test.each(table)('%s', async (line) => {
    for (const { text } of lettersOf(line)) expect((await scanner.redact(text)).text).toBe(text);
  });
});

describe.each(Object.entries(extents))('the extent of %s', (_, table) => {
  test.each(table)('%s', async (line) => {
    const expected = fill(line.replace(/⟦.*?⟧/g, '¤'), 0).text;
    for (const ending of ['\n', '\r\n']) {
      const { text } = await scanner.redact(fill(line, 0).text.replaceAll('\n', ending));
      expect(text.replace(/\[redacted: [^\]]+\]/g, '¤')).toBe(expected.replaceAll('\n', ending));
    }
  });
});
