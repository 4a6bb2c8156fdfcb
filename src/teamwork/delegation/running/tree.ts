// All the processes that a command has started. A child can leave its group and outlive its parent, so
// it is also known by a mark in its environment, and by having been seen before.

import { setTimeout as sleep } from 'node:timers/promises';
import { randomText } from '../../../platform/ids.ts';
import { GRACE_MS, sendSignal } from '../../../platform/spawn.ts';
import { listProcesses, type Process } from './processes.ts';

const LOOK_AGAIN_MS = 25;

/** The name of a variable. It is the name that differs, so a tree within a tree carries both marks. */
export function newMark(): string {
  return `PROCESS_TREE_${randomText(16).toUpperCase()}`;
}

export class Tree {
  readonly #mark: string;
  readonly #root: number | undefined;
  /** Process ids, and when each was born. */
  #seen = new Map<number, number>();

  /** `root` leads the command's process group. */
  constructor(mark: string, root?: number) {
    this.#mark = mark;
    this.#root = root;
  }

  /** Nothing, if the machine's processes cannot be listed. */
  async members(): Promise<Process[] | undefined> {
    const all = await listProcesses().catch(() => undefined);
    if (!all) return undefined;
    // Nothing older than this process can be of the tree, so its environment is left unread.
    const since = all.find(({ pid }) => pid === process.pid)?.born ?? 0;
    const members = new Set(
      all.filter(
        ({ pid, group, born, carries }) =>
          group === this.#root || this.#seen.get(pid) === born || (born >= since && carries(this.#mark)),
      ),
    );
    // The loop also visits what it adds.
    for (const { pid } of members) for (const other of all) if (other.parent === pid) members.add(other);
    this.#seen = new Map(Array.from(members, ({ pid, born }) => [pid, born]));
    return [...members];
  }

  /** Asks every member to leave, and kills those that stay. One that cannot be killed is given up on. */
  async end(): Promise<void> {
    let left = await this.#targets();
    for (const target of left) sendSignal(target, 'SIGTERM');
    const killAt = performance.now() + GRACE_MS;
    for (let kills = 0; left.length > 0 && kills < GRACE_MS / LOOK_AGAIN_MS; left = await this.#targets()) {
      if (performance.now() > killAt) {
        for (const target of left) sendSignal(target, 'SIGKILL');
        kills++;
      }
      await sleep(LOOK_AGAIN_MS);
    }
  }

  /** The group is signalled as one, so that no child of it is born between the look and the signal. */
  async #targets(): Promise<number[]> {
    const members = await this.members();
    if (!members) return this.#root ? [-this.#root] : [];
    return [...new Set(members.map(({ pid, group }) => (group === this.#root ? -group : pid)))];
  }
}
