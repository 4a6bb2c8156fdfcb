// Runs a command so that none of its processes outlives it, and keeps the end of what it printed.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { doneWithin, withAbort } from '../../../platform/abort.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { SandboxPolicy } from '../../../platform/sandbox/mounts.ts';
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
  /** The command was stopped by its AbortSignal, so its status says nothing about its work. */
  cutShort: boolean;
  stdout: string;
  /** Standard output and standard error together. */
  printed: string;
}

export interface SupervisedCommand extends SpawnOptions {
  /** Left out, the command has all of the user's access. */
  sandbox?: SandboxPolicy;
}

export interface RunningCommand {
  /** The command and what it has started. Undefined if the machine's processes cannot be listed. */
  processes(): Promise<ProcessInfo[] | undefined>;
  stdout: OutputTail;
  printed: OutputTail;
  /** Resolves when all of its processes have exited. */
  ended: Promise<CommandResult>;
}

type Exit = Pick<CommandResult, 'status' | 'cutShort'>;
type Launched = Pick<RunningCommand, 'processes'> & { exit: Promise<Exit> };

/** How long the pipes are read after the tree has ended. A process that escaped the tree could hold them for ever. */
const DRAIN_MS = SECOND;

/**
 * A shell script. It reads the command's pid, then runs kill-orphans.js if its input closes before a second line
 * arrives.
 */
const WATCHDOG = 'read root; read dismissed || exec "$@" "$root"';
const KILL_ORPHANS = fileURLToPath(new URL('./kill-orphans.js', import.meta.url));

/** Rejects if the command cannot be started. */
export async function startSupervised({ sandbox, ...options }: SupervisedCommand): Promise<RunningCommand> {
  const [stdout, printed] = [new OutputTail(), new OutputTail()];
  const onOutput: OutputListener = (text, stream) => {
    if (stream === 'stdout') stdout.add(text);
    printed.add(text);
  };
  const { processes, exit } = await (sandbox
    ? launchSandboxed(sandbox, options, onOutput)
    : launchTracked(options, onOutput));
  const ended = exit.then((exited) => ({ ...exited, stdout: stdout.text, printed: printed.text }));
  return { processes, stdout, printed, ended };
}

/** Nothing can leave a sandbox's namespace or outlive it. */
async function launchSandboxed(
  sandbox: SandboxPolicy,
  options: SpawnOptions,
  onOutput: OutputListener,
): Promise<Launched> {
  const { pid, ended } = await startSandboxed(sandbox, options, onOutput);
  const tree = new ProcessTree(newTreeMarker(), pid);
  return {
    processes: async () =>
      (await tree.members())?.filter(({ hasVariable }) => !hasVariable(WRAPPER_VARIABLE)),
    exit: ended,
  };
}

/** With no sandbox, the command's processes have to be found and ended one by one. */
async function launchTracked(
  { signal, env, ...program }: SpawnOptions,
  onOutput: OutputListener,
): Promise<Launched> {
  const marker = newTreeMarker();
  // The watchdog ends the tree if this process is killed. It starts first, so that it is older than all of the tree.
  const watchdog = await startCleanupShell(
    'waxbell-watchdog',
    WATCHDOG,
    process.execPath,
    KILL_ORPHANS,
    marker,
  );
  const dismissWatchdog = () => watchdog.stdin.end('\n\n');
  const child = await startProcess({ ...program, env: { ...env, [marker]: '1' } }, 'pipe').catch((error) => {
    dismissWatchdog();
    throw error;
  });
  watchdog.stdin.write(`${child.pid}\n`);

  const tree = new ProcessTree(marker, child.pid);
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream]?.setEncoding('utf8').on('data', (text) => onOutput(text, stream));
  return {
    processes: () => tree.members(),
    exit: waitAndEndTree(child, tree, signal).finally(dismissWatchdog),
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
export function describeExit(status: CommandStatus): string {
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

/**
 * Starts a shell that waits on its standard input, which closes even if this process is killed. It is in a session
 * of its own, so it can clean up afterwards.
 */
export async function startCleanupShell(name: string, script: string, ...args: string[]) {
  const shell = spawn('/bin/sh', ['-c', script, name, ...args], {
    cwd: '/',
    env: {},
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  await once(shell, 'spawn');
  shell.stdin.on('error', () => {});
  return shell;
}
