// A temporary folder for one check. A shell removes it when its pipe closes, and so also if the verifier is killed.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { join } from 'node:path';
import type { Log } from '../../../platform/log.ts';
import { checkoutsFolder } from '../running/sandbox.ts';

/** A command can leave folders that are read-only, and one whose verifier was killed can still be writing. */
const REMOVE = `trap '' HUP INT TERM; read -r _
for try in 1 2 3 4; do rm -rf "$1" && exit; chmod -R u+rwx "$1"; rm -rf "$1" && exit; sleep 1; done; exit 1`;

export async function inFreshFolder<T>(log: Log, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(checkoutsFolder(), 'check-'));
  const remover = spawn('/bin/sh', ['-c', REMOVE, 'waxbell-cleanup', folder], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  await once(remover, 'spawn');
  const removed = once(remover, 'exit');
  try {
    return await work(folder);
  } finally {
    remover.stdin.on('error', () => {}).end();
    const [code] = await removed;
    if (code !== 0) log.warn({ folder }, 'A checkout could not be removed');
  }
}
