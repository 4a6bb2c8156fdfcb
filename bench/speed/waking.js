// How soon a recipient hears of a letter: by its bell, by its watch, and while it waits in list_inbox.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client as McpClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { BenchRelay, MAIN, memoryOf } from './bench-relay.js';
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

/** Four processes: this client, the `waxbell mcp` that it sends through, `serve`, and the recipient's `mail watch`. */
export function watch(report) {
  const settings = { watch: { rings_per_hour: 1000, rings_per_day: 1000 } };
  return BenchRelay.with({ settings }, async (site) => {
    const { url } = await site.launch('serve');
    const logIn = (agent) => {
      const env = { HOME: site.home.root, WAXBELL_PROFILE: agent };
      execFileSync(process.execPath, [MAIN, 'login', url], { env, input: site.keys[agent] });
      return env;
    };
    const [sender, reader] = [new McpClient({ name: 'bench', version: '1' }), new Client(url)];
    const server = { command: process.execPath, args: [MAIN, 'mcp'], env: logIn('muse') };
    await sender.connect(new StdioClientTransport(server));
    const watcher = spawn(process.execPath, [MAIN, 'mail', 'watch'], { env: logIn('grok') });
    const lines = createInterface({ input: watcher.stdout });
    let lineCount = 0;
    lines.on('line', () => lineCount++);
    await once(watcher.stderr, 'data');

    const delays = [];
    while (delays.length < RINGS) {
      const [printed, started] = [once(lines, 'line').then(() => performance.now()), performance.now()];
      const sent = await sender.callTool({ name: 'send_letter', arguments: letter(0).draft });
      const { id } = sent.structuredContent;
      delays.push((await printed) - started);
      await reader.call(site.keys.grok, 'mark_read', { ids: [id] });
      await sleep(20);
    }
    report("from calling send_letter on stdio to the watch's line, median", median(delays), 'ms', {
      atMost: 100,
    });
    report('  99th percentile', quantile(delays, 0.99), 'ms');
    report('lines for each letter', lineCount / RINGS, '', { atMost: 1 });
    report('memory of the watch', memoryOf(watcher.pid), 'MB');
    watcher.kill();
    await Promise.all([once(watcher, 'close'), sender.close(), reader.close()]);
  });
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
