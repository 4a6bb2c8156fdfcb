// The fixtures of each release. Their databases need teamwork, so teamwork/upgrades.test.js opens those.

import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { VERSION } from '../src/platform/version.ts';
import { verify } from '../src/seal/verify.ts';
import { keyFiles } from './fixtures/keys.js';
import { RELEASES } from './support/releases.js';

test('this version has its fixture', () => {
  expect(RELEASES.map(({ version }) => version)).toContain(VERSION);
});

describe.each(RELEASES)('what $version wrote', ({ facts, path, read }) => {
  test('its export verifies', async () => {
    const keys = JSON.parse((await keyFiles())['public-keys.json']);
    const verdict = await verify(String(read('grok.jsonl')), {
      keys,
      head: JSON.parse(read('heads.json')).grok,
    });
    expect(verdict).toEqual({ valid: true, pinned: true, letters: facts.letters.length, problems: [] });
  });

  test('it holds no credential and no private key', async () => {
    const keys = await keyFiles();
    const kept = readdirSync(path('.')).map(read).join('\n');
    expect(kept).not.toMatch(/wxb_[a-z]|PRIVATE KEY/);
    for (const name of ['credential-secret', 'subscription-key'])
      expect(kept).not.toContain(keys[name].trim());
  });
});
