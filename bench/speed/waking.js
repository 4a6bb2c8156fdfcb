// How soon a recipient hears of a letter: by its bell, and while it waits in list_inbox.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { BenchRelay, memoryOf } from './bench-relay.js';
import { Client } from './client.js';
import { letter } from './letters.js';
import { median, quantile } from './timing.js';

const RINGS = 300;
const READERS = 1000;
const BOXES = 100;

export async function ring(report) {
  const bell = createServer((_, response) => response.end());
  await once(bell.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${bell.address().port}`;
  const doorbells = { grok: { kind: 'webhook', url, rings_per_hour: 1000, rings_per_day: 1000 } };

  await BenchRelay.with({ settings: { doorbells } }, async (site) => {
    const { keys } = site;
    const client = new Client((await site.launch('serve')).url);
    await site.launch('doorbell');
    const delays = [];
    while (delays.length < RINGS) {
      const rung = once(bell, 'request').then(() => performance.now());
      const { id } = await client.call(keys.muse, 'send_letter', letter(0).draft);
      const acknowledged = performance.now();
      delays.push((await rung) - acknowledged);
      await client.call(keys.grok, 'mark_read', { ids: [id] });
      await sleep(20);
    }
    await client.close();
    report('from acknowledgement to ring, median', median(delays), 'ms', { atMost: 50 });
    report('  99th percentile', quantile(delays, 0.99), 'ms');
  }).finally(() => bell.close());
}

export function readers(report) {
  const boxes = Array.from({ length: BOXES }, (_, index) => `reader-${index}`);
  return BenchRelay.with({ agents: ['muse', ...boxes] }, async (site) => {
    const { url, pid } = await site.launch('serve');
    const [waiters, sender] = [new Client(url, { connections: READERS }), new Client(url)];
    const woken = boxes.map((box) =>
      Array.from({ length: READERS / BOXES }, async () => {
        const { letters } = await waiters.call(site.keys[box], 'list_inbox', { wait_seconds: 50 });
        if (letters.length !== 1) throw new Error('A reader came back without its letter.');
        return performance.now();
      }),
    );
    await sleep(8000);
    report(`serve with ${READERS} readers waiting`, memoryOf(pid), 'MB');

    const delays = [];
    for (const [index, to] of boxes.entries()) {
      await sender.call(site.keys.muse, 'send_letter', { ...letter(0).draft, to });
      const acknowledged = performance.now();
      for (const at of await Promise.all(woken[index])) delays.push(at - acknowledged);
    }
    await Promise.all([waiters.close(), sender.close()]);
    report("from acknowledgement to a waiting reader's answer, median", median(delays), 'ms');
  });
}
