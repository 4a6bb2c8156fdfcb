// Sends a second: on SQLite beside the baseline, and on PostgreSQL with one replica and with two.

import { join } from 'node:path';
import { BenchRelay, cpuTimeOf } from './bench-relay.js';
import { Client } from './client.js';
import { letter } from './letters.js';
import { median, rate } from './timing.js';

const BASELINE = new URL('./baseline.js', import.meta.url);
const CONNECTIONS = 32;
const ROUNDS = 3;
const SECONDS = 5;

/** The median rate of each target, a list of URLs. They take turns, after a round to warm up. */
async function ratesOf({ keys }, targets) {
  let number = 0;
  const rates = targets.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, { urls, year }] of targets.entries()) {
      const clients = urls.map((url) => new Client(url, { connections: CONNECTIONS / urls.length, year }));
      const measured = await rate({ width: CONNECTIONS, seconds: SECONDS }, () => {
        const { from, draft } = letter(number++);
        // Not by `number` alone, or each sender would keep to one replica.
        return clients[(number >> 2) % clients.length].call(keys[from], 'send_letter', draft);
      });
      await Promise.all(clients.map((client) => client.close()));
      if (round > 0) rates[index].push(measured);
    }
  }
  return rates.map(median);
}

export function sends(report) {
  return BenchRelay.with({}, async (site) => {
    const baseline = await site.fork(BASELINE, [join(site.home.data, 'baseline.db')]);
    const { url, pid } = await site.launch('serve');
    const urls = [url];
    await site.launch('doorbell');
    const cpuBefore = cpuTimeOf(pid);
    const [bare, ...rates] = await ratesOf(site, [
      { urls: [baseline.url] },
      { urls, year: 2025 },
      { urls, year: 2026 },
    ]);
    report('baseline', bare, 'requests/s');
    for (const [index, year] of [2025, 2026].entries()) {
      report(`SQLite, MCP of ${year}`, rates[index], 'sends/s');
      report('  as a share of the baseline', rates[index] / bare, '', { atLeast: 0.6 });
    }
    const boxes = await site.owner.store.db.selectFrom('boxes').select('sent').execute();
    const sent = boxes.reduce((sum, box) => sum + box.sent, 0);
    report("serve's processor time for a send, over all rounds", (cpuTimeOf(pid) - cpuBefore) / sent, 'ms');
  });
}

export async function replicas(report) {
  const { startPostgres } = await import('../../test/support/postgres.js');
  const postgres = await startPostgres({ durable: true });
  await BenchRelay.with({ settings: { database_url: `${postgres.url}/postgres` } }, async (site) => {
    const urls = [(await site.launch('serve')).url, (await site.launch('serve')).url];
    await site.launch('doorbell');
    const [one, two] = await ratesOf(site, [{ urls: urls.slice(0, 1) }, { urls }]);
    report('PostgreSQL, one replica', one, 'sends/s');
    report('PostgreSQL, two replicas', two, 'sends/s');
  }).finally(postgres.remove);
}
