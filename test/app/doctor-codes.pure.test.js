import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/home.js';

const read = (...path) => readFileSync(join(ROOT, ...path), 'utf8');

test('the manual lists every problem that doctor can report, with its severity, and no other', () => {
  const source = readdirSync(join(ROOT, 'src'), { recursive: true })
    .filter((path) => /(?:checks|doctor)\.ts$/.test(path))
    .map((path) => read('src', path))
    .join('\n');
  const reported = Array.from(
    source.matchAll(/\b(doctorError|doctorWarning)\(\s*'(\w+)'/g),
    ([, maker, code]) => `${code}: ${maker === 'doctorError' ? 'error' : 'warning'}`,
  );
  const listed = Array.from(
    read('docs/operating.md').matchAll(/\| `(\w+)` \| (error|warning) \|/g),
    ([, code, severity]) => `${code}: ${severity}`,
  );
  expect(reported).toContain('keys_exposed: error');
  expect(listed.sort()).toEqual([...new Set(reported)].sort());
});
