// Commands for a worker to run, and a look at what became of them. A shell starts far sooner than Node.js.

import { existsSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';

export const sh = (script) => ['sh', '-c', script];

/** A script's line that goes on only once this file holds something. */
export const waitFor = (name) => `until [ -s ${name} ]; do sleep 0.05; done`;

/** A script's line that prints which process it is. Its id alone means nothing outside its namespace. */
export const WHO_AM_I = 'echo $$ $(readlink /proc/$$/ns/pid) $(cut -d" " -f22 /proc/$$/stat)';

/** Takes what WHO_AM_I printed. */
export function isAlive(who) {
  if (!/^\d+ pid:\S+ \d+$/.test(who)) throw new Error(`${who} names no process.`);
  return readdirSync('/proc').some((pid) => /^\d+$/.test(pid) && whoIs(pid) === who);
}

function whoIs(pid) {
  try {
    const [, state, ...fields] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(')').at(-1).split(' ');
    const [, innermost] = /^NSpid:.*\b(\d+)$/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'));
    return state !== 'Z' && `${innermost} ${readlinkSync(`/proc/${pid}/ns/pid`)} ${fields[18]}`;
  } catch {
    return undefined;
  }
}

export function linesOf(folder, name) {
  const file = join(folder, name);
  return existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
}

/** The lines of a file, once a script has written this many. */
export function written(folder, name, count = 1) {
  const enough = () => linesOf(folder, name).length >= count && linesOf(folder, name);
  return vi.waitUntil(enough, { timeout: 30_000, interval: 20 });
}
