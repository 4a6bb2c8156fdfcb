// The frozen fixtures of each release.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ROOT } from './home.js';

const FIXTURES = join(ROOT, 'test', 'fixtures');

/** `facts` is what the release recorded of its own data. */
export const RELEASES = readdirSync(FIXTURES)
  .filter((name) => /^\d+\./.test(name))
  .map((version) => {
    const path = (name) => join(FIXTURES, version, name);
    const read = (name) => (name.endsWith('.gz') ? gunzipSync : Buffer.from)(readFileSync(path(name)));
    return { version, path, read, facts: JSON.parse(read('facts.json')) };
  });
