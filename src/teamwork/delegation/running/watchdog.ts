// Ends a command's tree if this process dies without doing so, as it does of SIGKILL. The watchdog is a
// shell that waits on a pipe, and becomes sweep.js only if the pipe closes without a goodbye.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

const SCRIPT = 'read root; read goodbye || exec "$@" "$root"';
const SWEEP = fileURLToPath(new URL('./sweep.js', import.meta.url));

export interface Watchdog {
  /** Until it is told the root, it knows the tree by its mark alone. */
  watch(root: number): void;
  dismiss(): void;
}

/** Before the command, so that it is older than all of the tree. */
export async function startWatchdog(mark: string): Promise<Watchdog> {
  const shell = spawn('/bin/sh', ['-c', SCRIPT, 'waxbell-watchdog', process.execPath, SWEEP, mark], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  await once(shell, 'spawn');
  const pipe = shell.stdin.on('error', () => {});
  return { watch: (root) => pipe.write(`${root}\n`), dismiss: () => pipe.end('\n\n') };
}
