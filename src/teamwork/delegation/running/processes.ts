// The machine's living processes: from /proc on Linux, and elsewhere from `ps`.

import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { SECOND } from '../../../platform/clock.ts';

export interface Process {
  pid: number;
  parent: number;
  group: number;
  /** Rises with the time of its start. A process id is used again, but not together with this. */
  born: number;
  /** On Linux, with that of the children it has waited for. */
  cpuSeconds: number;
  /** Whether it was started with this variable in its environment. */
  carries(variable: string): boolean;
}

export async function listProcesses(): Promise<Process[]> {
  return process.platform === 'linux' ? fromProc() : fromPs();
}

/** The kernel's USER_HZ. */
const TICKS_PER_SECOND = 100;

export function fromProc(): Process[] {
  return readdirSync('/proc').flatMap((pid) => {
    const stat = /^\d+$/.test(pid) ? procFile(pid, 'stat') : '';
    // The second field is the program's name, which may hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    /** By its number in proc(5). */
    const field = (number: number) => Number(fields[number - 3]);
    if (!stat || fields[0] === 'Z') return [];
    return {
      pid: Number(pid),
      parent: field(4),
      group: field(5),
      born: field(22),
      cpuSeconds: (field(14) + field(15) + field(16) + field(17)) / TICKS_PER_SECOND,
      carries: (variable) => `\0${procFile(pid, 'environ')}`.includes(`\0${variable}=`),
    };
  });
}

/** Empty if the process has gone, or is another user's. */
function procFile(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

const PS = ['axeww', ...['pid', 'ppid', 'pgid', 'stat', 'time', 'lstart', 'command'].flatMap(column)];
const PS_LINE = /^ *(\d+) +(\d+) +(\d+) +[^Z ]\S* +(\S+) +((?:\S+ +){4}\d{4}) (.*)$/gm;

function column(name: string): string[] {
  return ['-o', `${name}=`];
}

export async function fromPs(): Promise<Process[]> {
  const options = { env: { LC_ALL: 'C' }, maxBuffer: 2 ** 27, timeout: 10 * SECOND };
  const { stdout } = await promisify(execFile)('/bin/ps', PS, options);
  return Array.from(stdout.matchAll(PS_LINE), ([, pid, parent, group, time = '', born = '', rest = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    born: Date.parse(born),
    cpuSeconds: secondsIn(time),
    carries: (variable) => rest.includes(` ${variable}=`),
  }));
}

/** [[DD-]HH:]MM:SS[.ss] */
function secondsIn(time: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = time.split(/[-:]/).map(Number).reverse();
  return seconds + 60 * (minutes + 60 * (hours + 24 * days));
}
