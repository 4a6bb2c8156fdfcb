// How long one agent's small calls take while another uploads a file of 25 MiB, and what the relay holds afterwards.

import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { MAX_FILE_BYTES } from '../../dist/relay/mail/files/limits.js';
import { BenchRelay, memoryOf } from '../speed/bench-relay.js';
import { Client } from '../speed/client.js';
import { letter } from '../speed/letters.js';
import { quantile, timed } from '../speed/timing.js';

const INTERVAL_MS = 20;
const QUIET_MS = 30_000;
/** As many bytes of noise, at three to a pixel, make a PNG just under the limit. */
const PICTURE = { width: 3400, height: 2560, channels: 3 };

function text(bytes) {
  const lines = Array.from({ length: bytes / 1025 }, (_, number) => letter(number).draft.body);
  return Buffer.from(lines.join('\n'));
}

/** One is scanned on a thread, and the others are first read in a child process. */
const FILES = {
  'text in Thai and English': () => text(MAX_FILE_BYTES),
  'the same in gzip, not compressed': () => gzipSync(text(MAX_FILE_BYTES - 32 * 1024), { level: 0 }),
  'a PNG': () =>
    sharp(randomBytes(PICTURE.width * PICTURE.height * 3), { raw: PICTURE })
      .png()
      .toBuffer(),
};

export function uploads(report) {
  return BenchRelay.with({}, async (site) => {
    for (const [name, make] of Object.entries(FILES))
      writeFileSync(join(site.home.root, name), await make(), { flush: true });
    const { url, pid } = await site.launch('serve');
    const other = new Client(url, { connections: 64 });
    const small = (number) =>
      other.call(site.keys.grok, 'send_letter', { ...letter(number).draft, to: 'chatgpt' });

    await timesDuring(sleep(2000), small);
    report(
      "another agent's slowest send, with no file",
      Math.max(...(await timesDuring(sleep(5000), small))),
      'ms',
    );
    report("  serve's memory", memoryOf(pid), 'MB');
    for (const name of Object.keys(FILES)) {
      const file = join(site.home.root, name);
      const uploading = timed(() => upload(url, site.keys.muse, file));
      const times = await timesDuring(uploading, small);
      report(`beside ${(statSync(file).size / 2 ** 20).toFixed(1)} MiB: ${name}`, Math.max(...times), 'ms', {
        atMost: 100,
      });
      report('  99th percentile', quantile(times, 0.99), 'ms');
      report('  the upload took', (await uploading) / 1000, 's');
    }
    await other.close();
    await sleep(QUIET_MS);
    report("serve's memory at its peak", memoryOf(pid, 'VmHWM'), 'MB');
    report('  and idle afterwards', memoryOf(pid), 'MB');
  });
}

/** By a process of its own, or handling the file would delay this one, which times the other agent's calls. */
async function upload(url, key, file) {
  const args = ['-sS', '-H', `authorization: Bearer ${key}`, '--data-binary', `@${file}`];
  const { stdout } = await promisify(execFile)('curl', [...args, `${url}/v1/files?name=large`]);
  if (!JSON.parse(stdout).scanned) throw new Error(`The file was not scanned: ${stdout}`);
}

/** Calls start by the clock and not one after another, so a stall counts for every call that it delays. */
async function timesDuring(work, call) {
  const times = [];
  const ended = work.then(() => true);
  do times.push(timed(() => call(times.length)));
  while (!(await Promise.race([ended, sleep(INTERVAL_MS)])));
  return Promise.all(times);
}
