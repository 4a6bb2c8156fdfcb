// Runs a program from an argument list, with no shell, and ends its whole process group when told to.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, statSync } from 'node:fs';
import { resolve } from 'node:path';

export type CommandLine = readonly [program: string, ...args: string[]];

export interface SpawnOptions {
  command: CommandLine;
  cwd: string;
  env: NodeJS.ProcessEnv;
  input: string;
  signal: AbortSignal;
}

/** An exit code, or the signal that ended the program. */
export type CommandStatus = number | NodeJS.Signals;

export type StartedProcess = ChildProcess & { pid: number };

/** How long a program has to exit after SIGTERM. */
export const KILL_GRACE_MS = 2000;

/** Starts a program as the leader of a new session and process group. Rejects if it cannot be started. */
export async function startProcess(
  { command: [program, ...args], cwd, env, input }: Omit<SpawnOptions, 'signal'>,
  output: 'pipe' | 'ignore',
): Promise<StartedProcess> {
  const child = spawn(program, args, { cwd, env, detached: true, stdio: ['pipe', output, output] });
  await once(child, 'spawn');
  // A program need not read its input.
  child.stdin?.on('error', () => {}).end(input);
  return child as StartedProcess;
}

/** Rejects if the program cannot be started. */
export async function runProcess({ signal, ...program }: SpawnOptions): Promise<CommandStatus> {
  const child = await startProcess(program, 'ignore');

  let killTimer: NodeJS.Timeout | undefined;
  const end = () => {
    sendSignal(-child.pid, 'SIGTERM');
    killTimer = setTimeout(() => sendSignal(-child.pid, 'SIGKILL'), KILL_GRACE_MS);
  };
  if (signal.aborted) end();
  else signal.addEventListener('abort', end);

  const [code, killedBy] = await once(child, 'exit');
  signal.removeEventListener('abort', end);
  clearTimeout(killTimer);
  if (signal.aborted) sendSignal(-child.pid, 'SIGKILL');
  return code ?? killedBy;
}

/** `target` is a process id, or the negated id of a process group. */
export function sendSignal(target: number, signal: NodeJS.Signals): void {
  try {
    process.kill(target, signal);
  } catch {
    // It has already exited.
  }
}

/** The first executable file of this name in the folders. */
export function findProgram(name: string, folders: string[]): string | undefined {
  return folders.map((folder) => resolve(folder, name)).find(canRun);
}

function canRun(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
