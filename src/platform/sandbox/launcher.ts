// The first program in a sandbox, and the command's parent. Bubblewrap cannot tell `exit 137` from SIGKILL, or
// `exit 1` from a missing program, and forwards no signal. The launcher reports the exact status and sends the signals.
//
// On descriptor 3 it reads a line of JSON with the command and its environment, and takes any further line as
// the request to stop. It answers there with lines of JSON.

import { z } from 'zod';
import { type CommandStatus, KILL_GRACE_MS } from '../spawn.ts';
import { parseIfJson } from '../tools/coerce.ts';

/** The launcher's source is a string, so that it needs no file that the sandbox could hide or an upgrade could replace. */
export const LAUNCHER = `
const control = new (require('node:net').Socket)({ fd: 3 });
const report = (event) => control.write(JSON.stringify(event) + '\\n');
// To every process in the namespace but this one. False if there is none.
const signalAll = (signal) => { try { return process.kill(-1, signal); } catch { return false; } };
let stopping = false;
const stop = () => {
  if (stopping) return;
  stopping = signalAll('SIGTERM');
  setTimeout(signalAll, ${KILL_GRACE_MS}, 'SIGKILL');
};
const finish = (event) => {
  report(event);
  stop();
  const exitWhenAlone = () => (signalAll(0) ? setTimeout(exitWhenAlone, 10) : control.end(() => process.exit()));
  exitWhenAlone();
};
process.on('SIGTERM', () => {});
const requests = require('node:readline').createInterface({ input: control }).once('line', (line) => {
  const { command: [program, ...args], env, output } = JSON.parse(line);
  requests.on('line', stop);
  report({ ready: true });
  try {
    require('node:child_process')
      .spawn(program, args, { env, detached: true, stdio: ['inherit', output, output] })
      .on('spawn', () => report({ started: true }))
      .on('error', ({ code }) => finish({ error: code }))
      .on('exit', (code, signal) => finish({ status: code ?? signal }));
  } catch ({ code }) {
    finish({ error: code });
  }
});
`;

export interface LauncherReport {
  /** The sandbox was set up. */
  ready?: true;
  started?: true;
  /** The error code, such as ENOENT, if the program could not be started. */
  error?: string;
  status?: CommandStatus;
}

const report = z.union([
  z.object({ ready: z.literal(true) }),
  z.object({ started: z.literal(true) }),
  z.object({ error: z.string().regex(/^\w{1,40}$/) }),
  z.object({ status: z.union([z.int().min(0).max(255), z.string().regex(/^SIG\w{1,10}$/)]) }),
]);

/** The launcher shares the sandbox with the command, so its reports are untrusted. */
export function parseLauncherReport(line: string): LauncherReport | undefined {
  return report.safeParse(parseIfJson(line, '{')).data as LauncherReport | undefined;
}
