// Runs a command so that nothing of it is left afterwards, and keeps the end of what it printed.

import { once } from 'node:events';
import { doneWithin, withAbort } from '../../../platform/abort.ts';
import { SECOND } from '../../../platform/clock.ts';
import type { Sandbox } from '../../../platform/sandbox/mounts.ts';
import { type OutputListener, startSandboxed, WRAPPER_VARIABLE } from '../../../platform/sandbox/sandbox.ts';
import { type Run, type Started, type Status, start } from '../../../platform/spawn.ts';
import { Tail } from './output.ts';
import type { Process } from './processes.ts';
import { newMark, Tree } from './tree.ts';
import { startWatchdog } from './watchdog.ts';

export interface Ending {
  status: Status;
  /** It was told to end, so its status says nothing of its work. */
  cutShort: boolean;
  stdout: string;
  /** Standard output and standard error together. */
  printed: string;
}

export interface SupervisedRun extends Run {
  /** Left out, the command has all of the user's access. */
  sandbox?: Sandbox;
}

export interface Supervised {
  /** The command and what it has started. Nothing, if the machine's processes cannot be listed. */
  processes(): Promise<Process[] | undefined>;
  stdout: Tail;
  printed: Tail;
  /** Resolves when all of them have gone. */
  ended: Promise<Ending>;
}

type Exit = Pick<Ending, 'status' | 'cutShort'>;
type Launched = Pick<Supervised, 'processes'> & { exit: Promise<Exit> };

/** How long the pipes are read after that. A process that escaped the tree could hold them for ever. */
const DRAIN_MS = SECOND;

/** Rejects if the command cannot be started. */
export async function supervise({ sandbox, ...run }: SupervisedRun): Promise<Supervised> {
  const [stdout, printed] = [new Tail(), new Tail()];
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
async function launchSandboxed(sandbox: Sandbox, run: Run, keep: OutputListener): Promise<Launched> {
  const { pid, ended } = await startSandboxed(sandbox, run, keep);
  const tree = new Tree(newMark(), pid);
  return {
    processes: async () => (await tree.members())?.filter(({ carries }) => !carries(WRAPPER_VARIABLE)),
    exit: ended,
  };
}

/** With no sandbox, the command's processes have to be found and ended one by one. */
async function launchTracked({ signal, env, ...program }: Run, keep: OutputListener): Promise<Launched> {
  const mark = newMark();
  const watchdog = await startWatchdog(mark);
  const child = await start({ ...program, env: { ...env, [mark]: '1' } }, 'pipe').catch((error) => {
    watchdog.dismiss();
    throw error;
  });
  watchdog.watch(child.pid);

  const tree = new Tree(mark, child.pid);
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream]?.setEncoding('utf8').on('data', (text) => keep(text, stream));
  return { processes: () => tree.members(), exit: outlast(child, tree, signal).finally(watchdog.dismiss) };
}

async function outlast(child: Started, tree: Tree, signal: AbortSignal): Promise<Exit> {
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
export function inWords(status: Ending['status']): string {
  return typeof status === 'number' ? `exit code ${status}` : status;
}

/** Without waxbell's own variables, and without any other that holds the key. */
export function environmentWithout(key: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(
      ([name, value]) => !name.startsWith('WAXBELL_') && !value?.includes(key.trim()),
    ),
  );
}
