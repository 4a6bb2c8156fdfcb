// Runs a list of chores that changes with the settings. Those that a change does not concern are left alone.

import { isDeepStrictEqual } from 'node:util';
import type { Settings } from '../config/settings.ts';
import { type Chore, type ChoreContext, startChores } from './chore.ts';

interface RunningChore {
  /** As the list last had it. */
  listed: Chore;
  /** The one whose `run` is called next. */
  active: Chore;
  stop(): Promise<void>;
}

/** `list` is called after each change. Returns the function that stops all the chores and waits for them. */
export function startLiveChores(
  list: () => Chore[],
  context: ChoreContext & { settings: Settings },
): () => Promise<void> {
  let running: RunningChore[] = [];
  const stopping = new Map<Promise<void>, string>();

  function start(chore: Chore): RunningChore {
    // One that is being stopped may still hold the lease that its successor needs.
    const predecessors = [...stopping].flatMap(([stopped, name]) => (name === chore.name ? stopped : []));
    const chores = { listed: chore, active: chore };
    const delegate: Chore = {
      ...chore,
      get name() {
        return chores.active.name;
      },
      async run(signal) {
        if (predecessors.length > 0) await Promise.all(predecessors.splice(0));
        return (await chores.active.run(signal)) ?? undefined;
      },
    };
    return Object.assign(chores, { stop: startChores([delegate], context) });
  }

  function stop({ active, stop }: RunningChore): void {
    const stopped: Promise<void> = stop().finally(() => stopping.delete(stopped));
    stopping.set(stopped, active.name);
  }

  function update(): void {
    const unmatched = new Set(running);
    const matches = list().map((chore) => {
      const match = [...unmatched].find(({ listed }) => isSameWork(listed, chore));
      if (match) unmatched.delete(match);
      return { chore, match };
    });
    for (const each of unmatched) stop(each);
    running = matches.map(({ chore, match }) => {
      if (!match) return start(chore);
      // A name such as grok/2 changes when a neighbour is removed. The run in progress ends under the old one.
      return Object.assign(match, {
        listed: chore,
        active: match.active.name === chore.name ? match.active : chore,
      });
    });
  }

  update();
  const unsubscribe = context.settings.onChange(update);
  return async () => {
    unsubscribe();
    for (const each of running.splice(0)) stop(each);
    await Promise.all(stopping.keys());
  };
}

function isSameWork(old: Chore, chore: Chore): boolean {
  return old === chore || (chore.madeFrom !== undefined && isDeepStrictEqual(old.madeFrom, chore.madeFrom));
}
