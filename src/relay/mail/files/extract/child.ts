// The entry point of the process that reads one file.

import { writeFile } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { Worker } from 'node:worker_threads';
import { reasonOf } from '../../../../platform/errors.ts';
import { MIB } from '../limits.ts';
import type { ChildReply, ChildRequest } from './extract-in-child.ts';
import { detectType } from './file-type.ts';
import { Reader } from './reader.ts';

/** On a thread, since a parser may never yield. It counts all memory: V8's own limit leaves out buffers and native code. */
const WATCHDOG = `
  const { maxBytes, parent } = require('node:worker_threads').workerData;
  const check = () => {
    if (process.memoryUsage.rss() > maxBytes || process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
  };
  setInterval(check, 20);`;

const reply = (message: ChildReply) => new Promise((sent) => process.send?.(message, sent));

setPriority(constants.priority.PRIORITY_LOW);
if (process.platform === 'linux') {
  // When a small server runs out of memory, the kernel then ends this process and not the relay.
  writeFile('/proc/self/oom_score_adj', '1000', () => {});
  // Linux shares the processors between sessions first, so this process's own session needs the low priority too.
  writeFile('/proc/self/autogroup', String(constants.priority.PRIORITY_LOW), () => {});
}
process.on('disconnect', () => process.exit());
process.on('message', async ({ bytes, limits }: ChildRequest) => {
  new Worker(WATCHDOG, {
    eval: true,
    workerData: { maxBytes: limits.memoryMib * MIB, parent: process.ppid },
  });
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const type = await detectType(file);
  await reply({ type });
  await Reader.extract(file, type, limits).then(
    (extraction) => reply({ extraction }),
    (error) => reply({ failure: reasonOf(error) }),
  );
});
process.send?.('started');
