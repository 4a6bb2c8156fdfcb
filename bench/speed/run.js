// npm run bench [PART...]: measures, prints each figure, and exits with 1 if one misses its bar.
// docs/internals/performance.md has the method.

import { cpus } from 'node:os';
import { documents, screenshots } from '../files/leaks.js';
import { uploads } from '../files/uploads.js';
import { reading } from './catch-up.js';
import { fairness } from './fairness.js';
import { idle } from './idle.js';
import { scale } from './scale.js';
import { search } from './search.js';
import { replicas, sends } from './sends.js';
import { readers, ring, watch } from './waking.js';

const PARTS = {
  sends,
  'catch-up': reading,
  ring,
  watch,
  fairness,
  idle,
  readers,
  replicas,
  scale,
  search,
  uploads,
  screenshots,
  documents,
};

const named = process.argv.slice(2);
if (!named.every((name) => name in PARTS)) {
  console.error(`The parts are: ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

function report(what, value, unit, { atLeast, atMost } = {}) {
  const missed = value < atLeast || value > atMost;
  const bar = atLeast ? `at least ${atLeast}` : atMost && `at most ${atMost}`;
  const figure = value.toLocaleString('en', { maximumSignificantDigits: 3 });
  const verdict = bar ? `${missed ? 'MISSED' : 'met'}: ${bar}` : '';
  console.log(`${what.padEnd(64)}${figure.padStart(8)} ${unit.padEnd(12)}${verdict}`.trimEnd());
  if (missed) process.exitCode = 1;
}

console.log(`Node.js ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
for (const name of named.length > 0 ? named : Object.keys(PARTS)) {
  console.log(`\n# ${name}`);
  await PARTS[name](report);
}
