// How long one agent's small calls take while another uploads a file of 25 MiB, and what the relay holds afterwards.
// Other processes make and upload the files. Handling them here would pause this one, which times the calls.

import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { BenchRelay, memoryOf } from '../speed/bench-relay.js';
import { Client } from '../speed/client.js';
import { letter } from '../speed/letters.js';
import { quantile, timed } from '../speed/timing.js';

const INTERVAL_MS = 20;
const QUIET_MS = 30_000;
const MAKE_FILES = fileURLToPath(new URL('make-large-files.js', import.meta.url));

const run = promisify(execFile);

export function uploads(report) {
  return BenchRelay.with({}, async (site) => {
    const folder = join(site.home.root, 'large-files');
    mkdirSync(folder);
    await run(process.execPath, [MAKE_FILES, folder]);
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
    for (const name of readdirSync(folder)) {
      const file = join(folder, name);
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

async function upload(url, key, file) {
  const args = ['-sS', '-H', `authorization: Bearer ${key}`, '--data-binary', `@${file}`];
  const { stdout } = await run('curl', [...args, `${url}/v1/files?name=large`]);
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
