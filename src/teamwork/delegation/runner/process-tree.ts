// All the processes that a command has started. A child can leave its group and outlive its parent, so
// it is also recognized by a marker in its environment, or by having been in the tree earlier.

import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { SECOND } from '../../../platform/clock.ts';
import { randomText } from '../../../platform/ids.ts';
import { KILL_GRACE_MS, sendSignal } from '../../../platform/spawn.ts';

const POLL_MS = 25;

/** The name of an environment variable. Each tree has its own name, so a nested tree has both markers. */
export function newTreeMarker(): string {
  return `PROCESS_TREE_${randomText(16).toUpperCase()}`;
}

export class ProcessTree {
  readonly #marker: string;
  readonly #root: number | undefined;
  /** Process ids, and their start times. */
  #seen = new Map<number, number>();

  /** `root` leads the command's process group. */
  constructor(marker: string, root?: number) {
    this.#marker = marker;
    this.#root = root;
  }

  /** Undefined if the machine's processes cannot be listed. */
  async members(): Promise<ProcessInfo[] | undefined> {
    const all = await listProcesses().catch(() => undefined);
    if (!all) return undefined;
    // A process older than this one cannot be in the tree, so its environment is not read.
    const since = all.find(({ pid }) => pid === process.pid)?.startedAt ?? 0;
    const members = new Set(
      all.filter(
        ({ pid, group, startedAt, hasVariable }) =>
          group === this.#root ||
          this.#seen.get(pid) === startedAt ||
          (startedAt >= since && hasVariable(this.#marker)),
      ),
    );
    // Adds all descendants, since iterating a Set also visits the members added meanwhile.
    for (const { pid } of members) for (const other of all) if (other.parent === pid) members.add(other);
    this.#seen = new Map(Array.from(members, ({ pid, startedAt }) => [pid, startedAt]));
    return [...members];
  }

  /** Sends SIGTERM, and after the grace period SIGKILL. It gives up on a process that survives that. */
  async end(): Promise<void> {
    let left = await this.#targets();
    for (const target of left) sendSignal(target, 'SIGTERM');
    const killAt = performance.now() + KILL_GRACE_MS;
    for (let kills = 0; left.length > 0 && kills < KILL_GRACE_MS / POLL_MS; left = await this.#targets()) {
      if (performance.now() > killAt) {
        for (const target of left) sendSignal(target, 'SIGKILL');
        kills++;
      }
      await sleep(POLL_MS);
    }
  }

  /** The group is signalled as one, which also reaches a child that was forked after the listing. */
  async #targets(): Promise<number[]> {
    const members = await this.members();
    if (!members) return this.#root ? [-this.#root] : [];
    return [...new Set(members.map(({ pid, group }) => (group === this.#root ? -group : pid)))];
  }
}

export interface ProcessInfo {
  pid: number;
  parent: number;
  group: number;
  /** In a unit that depends on the system. A process id can be reused, but not with the same start time. */
  startedAt: number;
  /** On Linux this includes the CPU time of the children that the process has waited for. */
  cpuSeconds: number;
  /** Whether it was started with this variable in its environment. */
  hasVariable(variable: string): boolean;
}

/** The machine's processes, without zombies. */
async function listProcesses(): Promise<ProcessInfo[]> {
  return process.platform === 'linux' ? listFromProc() : listFromPs();
}

/** The kernel's USER_HZ. */
const TICKS_PER_SECOND = 100;

export function listFromProc(): ProcessInfo[] {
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
      startedAt: field(22),
      cpuSeconds: (field(14) + field(15) + field(16) + field(17)) / TICKS_PER_SECOND,
      hasVariable: (variable) => `\0${procFile(pid, 'environ')}`.includes(`\0${variable}=`),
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

export async function listFromPs(): Promise<ProcessInfo[]> {
  const options = { env: { LC_ALL: 'C' }, maxBuffer: 2 ** 27, timeout: 10 * SECOND };
  const { stdout } = await promisify(execFile)('/bin/ps', PS, options);
  return Array.from(
    stdout.matchAll(PS_LINE),
    ([, pid, parent, group, time = '', startedAt = '', rest = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      startedAt: Date.parse(startedAt),
      cpuSeconds: parseCpuTime(time),
      hasVariable: (variable) => rest.includes(` ${variable}=`),
    }),
  );
}

/** [[DD-]HH:]MM:SS[.ss] */
function parseCpuTime(time: string): number {
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = time.split(/[-:]/).map(Number).reverse();
  return seconds + 60 * (minutes + 60 * (hours + 24 * days));
}
