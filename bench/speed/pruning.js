// What pruning costs on SQLite, and for how long the rebuilding of the file holds up the relay.
// Run it by itself, after a build: node bench/speed/pruning.js

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pruneLetters } from '../../dist/relay/retention/prune.js';
import { BenchRelay } from './bench-relay.js';
import { fill } from './scale.js';

const LETTERS = Number(process.env.LETTERS ?? 50_000);

async function time(what, work) {
  const [startedAt, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  const [wall, busy] = [(performance.now() - startedAt) / 1000, (user + system) / 1e6];
  console.log(`${what}: ${wall.toFixed(1)} s, ${busy.toFixed(1)} s of CPU`);
}

await BenchRelay.with({}, async (site) => {
  const { store } = site.owner;
  const size = () => `${(statSync(join(site.home.data, 'waxbell.db')).size / 1e6).toFixed(0)} MB`;
  await fill(site, LETTERS);
  await store.scrub();
  console.log(`${LETTERS} letters, half of them read: ${size()}`);

  let pruned = 0;
  await time('pruning', async () => {
    for await (const count of pruneLetters(site.owner, Infinity, new AbortController().signal))
      pruned += count;
  });
  await time('rebuilding', () => store.scrub());
  console.log(`${pruned} letters pruned: ${size()}`);
});
