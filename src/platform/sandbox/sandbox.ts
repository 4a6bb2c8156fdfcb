// Runs an untrusted command under bubblewrap: in a process namespace of its own, so that it cannot read
// another process's environment, and with the files that hold keys hidden.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type FSWatcher, statSync, watch } from 'node:fs';
import { delimiter, dirname, isAbsolute } from 'node:path';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { oneOf } from '../config/schema.ts';
import { reasonOf } from '../errors.ts';
import {
  type CommandLine,
  type CommandStatus,
  findProgram,
  KILL_GRACE_MS,
  type SpawnOptions,
} from '../spawn.ts';
import { orSandboxError, SandboxError } from './error.ts';
import { LAUNCHER, type LauncherReport, parseLauncherReport } from './launcher.ts';
import { mountsFor, type SandboxPolicy } from './mounts.ts';

export const sandboxSetting = oneOf(['bubblewrap', 'none']).default('bubblewrap');

/** Set for bubblewrap and the launcher, and not for the command. */
export const WRAPPER_VARIABLE = 'WAXBELL_SANDBOX_WRAPPER';

export interface SandboxedProcess {
  /** Bubblewrap's process id. Every process of the command descends from it. */
  pid: number;
  /** Resolves when the command and all that it started have exited. `cutShort` means that `signal` stopped it. */
  ended: Promise<{ status: CommandStatus; cutShort: boolean }>;
}

export type OutputListener = (text: string, stream: 'stdout' | 'stderr') => void;

const ISOLATION = ['--unshare-pid', '--new-session', '--die-with-parent'];
/** Root keeps its rights over files and users, and loses those with which it could undo a mount or get around one. */
const ROOT_CAPABILITIES = ['CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'KILL', 'SETFCAP', 'SETGID', 'SETUID'];

/**
 * Rejects with a SandboxError, or with the code of a program that cannot be started. When `signal` aborts,
 * every process in the sandbox gets SIGTERM, and KILL_GRACE_MS later SIGKILL.
 */
export async function startSandboxed(
  sandbox: SandboxPolicy,
  { command, cwd, env, input, signal }: SpawnOptions,
  onOutput?: OutputListener,
): Promise<SandboxedProcess> {
  const { bwrap, args, hiddenFiles } = bubblewrapCommand(sandbox, cwd);
  const child = spawn(bwrap, [...args, process.execPath, '-e', LAUNCHER], {
    cwd: '/',
    env: { [WRAPPER_VARIABLE]: '1' },
    detached: true,
    stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
  });
  await once(child, 'spawn').catch((cause) => {
    throw new SandboxError(reasonOf(cause), { cause });
  });
  child.stdin.on('error', () => {}).end(input);
  let firstStderr = '';
  child.stdout.setEncoding('utf8').on('data', (text) => onOutput?.(text, 'stdout'));
  child.stderr.setEncoding('utf8').on('data', (text) => {
    firstStderr ||= text;
    onOutput?.(text, 'stderr');
  });

  const control = (child.stdio[3] as Duplex).on('error', () => {});
  control.write(`${JSON.stringify({ command, env, output: onOutput ? 'inherit' : 'ignore' })}\n`);
  const report: LauncherReport = {};
  let cutShort: boolean | undefined;
  const reports = createInterface({ input: control })
    .on('line', (line) => {
      Object.assign(report, parseLauncherReport(line));
      if (report.status !== undefined) cutShort ??= signal.aborted;
    })
    .on('error', () => {});
  const ended = untilClosed(child, control, signal, hiddenFiles, onOutput).then(() => ({
    status: report.status ?? child.signalCode ?? 'SIGKILL',
    cutShort: cutShort ?? signal.aborted,
  }));

  const started = new Promise((resolve) => reports.on('line', () => report.started && resolve(true)));
  await Promise.race([started, ended]);
  if (report.error) throw Object.assign(new Error(`spawn ${report.error}`), { code: report.error });
  // Being stopped during setup is not a sandbox failure.
  if (report.ready || child.killed || child.signalCode === 'SIGTERM')
    return { pid: child.pid as number, ended };
  throw new SandboxError(
    firstStderr.trim().split('\n')[0] ||
      `bwrap ended with ${child.signalCode ?? `exit code ${child.exitCode}`}`,
  );
}

/** Rejects with a SandboxError unless a command could run in this sandbox now. */
export async function checkSandbox(sandbox: SandboxPolicy, cwd: string): Promise<void> {
  const { signal } = new AbortController();
  const { ended } = await startSandboxed(sandbox, { command: ['/bin/sh'], cwd, env: {}, input: '', signal });
  await ended;
}

/** For a short program of ours, such as git, that reads files which a command may have written. It has no launcher. */
export function wrapInSandbox(
  sandbox: SandboxPolicy | undefined,
  cwd: string,
  command: CommandLine,
): CommandLine {
  if (!sandbox) return command;
  const { bwrap, args } = bubblewrapCommand(sandbox, cwd);
  return [bwrap, ...args, ...command];
}

/** Bubblewrap's path is cached, so that a command cannot plant another `bwrap` earlier on the PATH. */
let bubblewrap: string | undefined;

function bubblewrapCommand(
  sandbox: SandboxPolicy,
  cwd: string,
): { bwrap: string; args: string[]; hiddenFiles: string[] } {
  const folders = (process.env.PATH ?? '/usr/bin').split(delimiter);
  bubblewrap ??= findProgram(
    'bwrap',
    folders.filter((folder) => isAbsolute(folder) && !folder.includes('node_modules')),
  );
  if (!bubblewrap) throw new SandboxError('bubblewrap (bwrap) is not on the PATH');
  const kept = process.getuid?.() === 0 ? ROOT_CAPABILITIES : [];
  const capabilities = ['--cap-drop', 'ALL', ...kept.flatMap((name) => ['--cap-add', `CAP_${name}`])];
  const readOnly = [...sandbox.readOnly, bubblewrap];
  const { args, hiddenFiles } = orSandboxError(() => mountsFor({ ...sandbox, readOnly }, cwd));
  return { bwrap: bubblewrap, args: [...ISOLATION, ...capabilities, ...args, '--'], hiddenFiles };
}

async function untilClosed(
  child: ChildProcess,
  control: Duplex,
  signal: AbortSignal,
  hiddenFiles: string[],
  onOutput?: OutputListener,
): Promise<void> {
  // Killing bubblewrap ends the process namespace, and the kernel then kills every process in it.
  const kill = () => child.kill('SIGKILL');
  let killTimer: NodeJS.Timeout | undefined;
  const stop = () => {
    control.write('stop\n');
    killTimer = setTimeout(kill, KILL_GRACE_MS);
  };
  if (signal.aborted) stop();
  else signal.addEventListener('abort', stop);

  // When a hidden file is replaced from outside, as an editor does to save it, Linux removes the mount that hid it.
  const watchers = hiddenFiles.flatMap((file) =>
    onReplaced(file, () => {
      if (child.killed) return;
      kill();
      onOutput?.(
        `\nwaxbell ended the command: ${file} was replaced, and could no longer be hidden.\n`,
        'stderr',
      );
    }),
  );

  await once(child, 'close');
  signal.removeEventListener('abort', stop);
  clearTimeout(killTimer);
  for (const watcher of watchers) watcher.close();
}

function onReplaced(file: string, listener: () => void): FSWatcher[] {
  const before = inodeOf(file);
  try {
    return [watch(dirname(file), () => inodeOf(file) !== before && listener()).on('error', listener)];
  } catch {
    // The folder cannot be listed, or this user has no watches left. The file is still hidden.
    return [];
  }
}

function inodeOf(file: string): number | undefined {
  try {
    return statSync(file).ino;
  } catch {
    return undefined;
  }
}
