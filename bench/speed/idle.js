// What the two processes hold once they have carried a letter and rung for it, and then gone quiet.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { BenchRelay, memoryOf } from './bench-relay.js';
import { Client } from './client.js';
import { letter } from './letters.js';

const QUIET_MS = 30_000;

export async function idle(report) {
  const bell = createServer((_, response) => response.end());
  await once(bell.listen(0, '127.0.0.1'), 'listening');
  const doorbells = { grok: { kind: 'webhook', url: `http://127.0.0.1:${bell.address().port}` } };

  await BenchRelay.with({ settings: { doorbells } }, async (site) => {
    const [serve, doorbell] = [await site.launch('serve'), await site.launch('doorbell')];
    const client = new Client(serve.url);
    await Promise.all([once(bell, 'request'), client.call(site.keys.muse, 'send_letter', letter(0).draft)]);
    await client.close();
    await sleep(QUIET_MS);
    report('serve, idle', memoryOf(serve.pid), 'MB');
    report('doorbell, idle', memoryOf(doorbell.pid), 'MB');
    report('  together', memoryOf(serve.pid) + memoryOf(doorbell.pid), 'MB', { atMost: 220 });
  }).finally(() => bell.close());
}
