// Runs a command so that nothing of it is left afterwards, and keeps the end of what it printed.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { doneWithin, withAbort } from '../../../platform/abort.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Sandbox } from '../../../platform/sandbox/mounts.ts';
import { type OutputListener, startSandboxed, WRAPPER_VARIABLE } from '../../../platform/sandbox/sandbox.ts';
import {
  type CommandStatus,
  type SpawnOptions,
  type StartedProcess,
  startProcess,
} from '../../../platform/spawn.ts';
import { OutputTail } from './output.ts';
import { newTreeMarker, type ProcessInfo, ProcessTree } from './process-tree.ts';

export interface CommandResult {
  status: CommandStatus;
  /** It was told to end, so its status says nothing of its work. */
  cutShort: boolean;
  stdout: string;
  /** Standard output and standard error together. */
  printed: string;
}

export interface SupervisedCommand extends SpawnOptions {
  /** Left out, the command has all of the user's access. */
  sandbox?: Sandbox;
}

export interface RunningCommand {
  /** The command and what it has started. Nothing, if the machine's processes cannot be listed. */
  processes(): Promise<ProcessInfo[] | undefined>;
  stdout: OutputTail;
  printed: OutputTail;
  /** Resolves when all of them have gone. */
  ended: Promise<CommandResult>;
}

type Exit = Pick<CommandResult, 'status' | 'cutShort'>;
type Launched = Pick<RunningCommand, 'processes'> & { exit: Promise<Exit> };

/** How long the pipes are read after that. A process that escaped the tree could hold them for ever. */
const DRAIN_MS = SECOND;

/** Rejects if the command cannot be started. */
export async function startSupervised({ sandbox, ...run }: SupervisedCommand): Promise<RunningCommand> {
  const [stdout, printed] = [new OutputTail(), new OutputTail()];
  const keep: OutputListener = (text, stream) => {
    if (stream === 'stdout') stdout.add(text);
    printed.add(text);
  };
  const { processes, exit } = await (sandbox
    ? launchSandboxed(sandbox, run, keep)
    : launchTracked(run, keep));
  const ended = exit.then((how) => ({ ...how, stdout: stdout.text, printed: printed.text }));
  return { processes, stdout, printed, ended };
}

/** Nothing can leave a sandbox's namespace or outlive it. */
async function launchSandboxed(sandbox: Sandbox, run: SpawnOptions, keep: OutputListener): Promise<Launched> {
  const { pid, ended } = await startSandboxed(sandbox, run, keep);
  const tree = new ProcessTree(newTreeMarker(), pid);
  return {
    processes: async () => (await tree.members())?.filter(({ carries }) => !carries(WRAPPER_VARIABLE)),
    exit: ended,
  };
}

/** With no sandbox, the command's processes have to be found and ended one by one. */
async function launchTracked(
  { signal, env, ...program }: SpawnOptions,
  keep: OutputListener,
): Promise<Launched> {
  const mark = newTreeMarker();
  const watchdog = await startWatchdog(mark);
  const child = await startProcess({ ...program, env: { ...env, [mark]: '1' } }, 'pipe').catch((error) => {
    watchdog.dismiss();
    throw error;
  });
  watchdog.watch(child.pid);

  const tree = new ProcessTree(mark, child.pid);
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream]?.setEncoding('utf8').on('data', (text) => keep(text, stream));
  return {
    processes: () => tree.members(),
    exit: waitAndEndTree(child, tree, signal).finally(watchdog.dismiss),
  };
}

async function waitAndEndTree(child: StartedProcess, tree: ProcessTree, signal: AbortSignal): Promise<Exit> {
  const [exited, closed] = [once(child, 'exit'), once(child, 'close')];
  const cutShort = await withAbort(
    { signals: [signal] },
    async (stop) =>
      stop.aborted || Promise.race([exited.then(() => false), once(stop, 'abort').then(() => true)]),
  );
  await tree.end();
  await doneWithin(DRAIN_MS, closed);
  for (const pipe of child.stdio) pipe?.destroy();
  return { status: child.exitCode ?? child.signalCode ?? 'SIGKILL', cutShort };
}

/** "exit code 3", or "SIGKILL". */
export function describeExit(status: CommandResult['status']): string {
  return typeof status === 'number' ? `exit code ${status}` : status;
}

/** Without waxbell's own variables, and without any other that holds the key. */
export function envWithoutKey(key: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => !name.startsWith('WAXBELL_') && !value?.includes(key.trim()),
    ),
  );
}

// Ends a command's tree if this process dies without doing so, as it does of SIGKILL. The watchdog is a
// shell that waits on a pipe, and becomes sweep.js only if the pipe closes without a goodbye.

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
