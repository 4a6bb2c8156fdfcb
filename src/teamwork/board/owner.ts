// What the owner can do with the board from the command line.

import type { Relay } from '../../platform/context.ts';
import { OPERATOR } from '../../relay/access/names.ts';
import type { Attention, RecordResult } from './results.ts';
import { measureAttention } from './rules/attention.ts';
import { readBoard } from './store/read-write.ts';
import { listTamperedIds } from './store/tampered.ts';
import { selectWaitingOnOwner } from './views/overview.ts';
import { loadTaskRecord } from './views/record.ts';

export { costTotals } from '../delegation/budgets.ts';
export { listWorkers } from '../delegation/registry.ts';
export { handleCreateTask } from './actions/create.ts';
export { decideTask } from './actions/decide.ts';
export { handleGetTask } from './views/record.ts';
export { handleSearchTasks } from './views/search.ts';
export { readBoard };

export interface OwnerInbox {
  attention: Attention;
  tasks: RecordResult[];
  /** The ids of tasks that were changed in the database, and can only be dropped. */
  tampered: string[];
}

const SHOWN = 50;

export function readOwnerInbox(relay: Relay): Promise<OwnerInbox> {
  return readBoard(relay, async (reading) => {
    const waiting = await reading.tasks(selectWaitingOnOwner(reading).limit(SHOWN));
    const tasks = await Promise.all(waiting.map((task) => loadTaskRecord(reading, task, OPERATOR)));
    return { attention: await measureAttention(reading), tasks, tampered: await listTamperedIds(reading) };
  });
}
